#include <array>
#include <cmath>
#include <set>
#include <vector>

#include <doctest/doctest.h>
#include <glm/geometric.hpp>

#include <retroraster/classic/blob_shadows.hpp>
#include <retroraster/classic/cast_shadows.hpp>
#include <retroraster/classic/light_capture.hpp>

#include "classic/light_stage.hpp"
#include "support/errors.hpp"

namespace rr::test {
namespace {

using BlobForm = fx::BlobShadowsDescription::Form;

/// Its top is the floor where x is under 0, and there is another floor 2 below.
MeshData shadow_ledge() {
    MeshData ledge = shapes::transformed(shapes::box({6, 2, 12}), {.position = {-3, -1, 0}});
    shapes::append(ledge, shapes::transformed(shapes::plane({20, 20}), {.position = {0, -2, 0}}));
    return ledge;
}

TEST_CASE("a blob shadow is a disc that stops at a ledge and leaves alpha clean") {
    for (const BlobForm form : {BlobForm::game, BlobForm::article}) {
        LightStage stage;
        stage.look_down();
        stage.scene.add(Mesh(shadow_ledge()), LightStage::flat);
        fx::BlobShadows shadows({.form = form});
        shadows.update(std::array{fx::Blob{.ground = {-0.3F, 0, 0}, .radius = 1.5F}});
        stage.draw(shadows);
        CHECK(std::abs(stage.gain_at({-0.5F, 0, 0}) + LightStage::grey / 4) <= 3);
        CHECK(stage.gain_at({-1.6F, 0, 0}) == stage.gain_at({-0.5F, 0, 0}));
        CHECK(stage.gain_at({-1.55F, 0, 1.25F}) == 0);
        CHECK(stage.gain_at({0.5F, 0, 0}) == 0);
        CHECK(stage.alpha_is_clean());
    }
}

TEST_CASE("only the article's blob shadow falls on what stands in front of it") {
    LightStage stage;
    stage.add_floor();
    stage.scene.add(Mesh(shapes::box({0.5F, 6, 0.5F})), LightStage::flat, {.position = {0, 0, 3}});
    for (const BlobForm form : {BlobForm::game, BlobForm::article}) {
        fx::BlobShadows shadows({.form = form});
        shadows.update(std::array{fx::Blob{.radius = 1.5F}});
        stage.draw(shadows);
        CHECK((stage.gain_at({0, 0, 0}) < 0) == (form == BlobForm::article));
        CHECK(stage.gain_at({1.1F, 0, 0}) < 0);
    }
}

TEST_CASE("a blob shadow covers a slope, and fades with height and in fog") {
    for (const BlobForm form : {BlobForm::game, BlobForm::article}) {
        LightStage stage;
        const glm::quat tilt = turn(0.6F, {0, 0, 1});
        stage.scene.add(Mesh(shapes::plane({12, 12})), LightStage::flat, {.rotation = tilt});
        fx::BlobShadows shadows({.form = form});
        const auto draw_at = [&](float height) {
            shadows.update(std::array{fx::Blob{{0, 0, 0}, 1.5F, tilt * glm::vec3(0, 1, 0), height}});
            stage.draw(shadows);
            return stage.gain_at({0, 0, 0});
        };
        const int full = draw_at(0);
        CHECK(stage.gain_at(tilt * glm::vec3(1.25F, 0, 0)) == full);
        CHECK(stage.gain_at(tilt * glm::vec3(-1.25F, 0, 0)) == full);
        CHECK(std::abs(draw_at(3) - full / 2) <= 4);
        CHECK(full < -25);
        CHECK(draw_at(6) == 0);
        stage.scene.fog = Fog{LightStage::flat.color.rgb(), 1, 2};
        CHECK(draw_at(0) == 0);
    }
}

/// A ring that casts a shadow on `terrain`, under a light that shines along x and down at 45 degrees.
struct RingShadow : LightStage {
    explicit RingShadow(const MeshData& terrain, const Transform& transform = {})
        : ground(fx::collision_triangles(Mesh(terrain), transform)) {
        scene.add(Mesh(terrain), flat, transform);
        scene.camera = {.position = {0, 8, 0}, .up = {0, 0, -1}, .orthographic_height = 6};
    }

    void cast_from(glm::vec3 center, float height = 0, const Light& light = {.direction = {1, -1, 0}}) {
        actor.clear();
        actor.add(Mesh(shapes::torus(0.7F, 0.2F)), {}, {.position = center});
        shadows.update(std::array{fx::ShadowCaster{&actor, center, 1, light, height}}, ground);
        renderer.begin_frame();
        shadows.draw_silhouettes(renderer);
        renderer.draw(scene);
        shadows.draw(canvas());
        picture = renderer.context().read_colors();
    }

    std::vector<fx::CollisionTriangle> ground;
    Scene actor;
    fx::CastShadows shadows{{.least_elevation = 0}};
};

TEST_CASE("a cast shadow has its caster's outline, in one flat tone along a slope") {
    // The slope rises by half along x, so light from (x, 1.5) lands on it at x = (x + 1.5) / 1.5.
    RingShadow stage(shapes::plane({20, 20}, {25, 25}), {.rotation = turn(0.46365F, {0, 0, 1})});
    stage.cast_from({0, 1.5F, 0});
    CHECK(stage.gain_at({1, 0, 0}) == 0);
    for (const glm::vec3 ring : {glm::vec3(0.533F, 0, 0), {1.467F, 0, 0}, {1, 0, 0.7F}, {1, 0, -0.7F}}) {
        CHECK(std::abs(stage.gain_at(ring) + LightStage::grey * 48 / 255) <= 3);
    }
    CHECK(stage.gain_at({2, 0, 0}) == 0);
    CHECK(stage.gain_at({1, 0, 1.05F}) == 0);
    std::set<int> tones;
    for (const Rgba8 pixel : stage.picture.pixels()) {
        tones.insert(pixel.r);
    }
    CHECK(tones.size() == 2);
    CHECK(stage.alpha_is_clean());
}

TEST_CASE("a cast shadow skips a cliff's face and goes on below it") {
    RingShadow stage(shadow_ledge());
    stage.scene.camera = {.position = {7, 3, 0}, .target = {0, -1, 0}};
    stage.cast_from({-1, 1, 0});
    CHECK(stage.gain_at({-0.7F, 0, 0}) < 0);
    CHECK(stage.gain_at({2.7F, -2, 0}) < 0);
    for (int step = 2; step < 19; ++step) {
        CHECK(stage.gain_at({0, -0.1F * static_cast<float>(step), 0.7F}) == 0);
    }

    // A face that the light only grazes would smear the shadow down its whole height.
    for (const float least_facing : {0.2F, 0.0F}) {
        stage.shadows.set({.least_elevation = 0, .least_facing = least_facing});
        stage.cast_from({0.3F, 1, 0}, 0, {.direction = {-0.15F, -1, 0}});
        CHECK((stage.gain_at({0, -1, 0.7F}) < 0) == (least_facing == 0));
    }
}

TEST_CASE("a cast shadow centres under a jump or a climb, and a low light is raised") {
    RingShadow stage(shapes::plane({20, 20}));
    stage.cast_from({0, 2, 0}, 1);
    CHECK(stage.gain_at({0, 0, 0}) == 0);
    for (const glm::vec3 ring : {glm::vec3(0.7F, 0, 0), {-0.7F, 0, 0}, {0, 0, 0.7F}, {0, 0, -0.7F}}) {
        CHECK(stage.gain_at(ring) < 0);
    }

    fx::CastShadows shadows({.least_elevation = 0.5236F});
    const Light low{.kind = Light::Kind::point, .position = {-5, -1, 0}};
    shadows.update(std::array{fx::ShadowCaster{.scene = &stage.actor, .light = low},
                              fx::ShadowCaster{.scene = &stage.actor, .light = low, .climbing = true}},
                   {});
    CHECK(glm::distance(shadows.direction(0), {0.866F, -0.5F, 0}) < 0.001F);
    CHECK(glm::distance(shadows.direction(1), {0, -1, 0}) < 0.001F);
}

TEST_CASE("between two torches the shadow's pixels turn monotonically over several frames") {
    using Form = fx::LightCaptureDescription::Form;
    constexpr glm::vec3 actor{0.1F, 1, 0};
    constexpr std::array torches{fx::CapturingLight{{-3, 4, 2}, 4.7F}, fx::CapturingLight{{3, 4, 2}, 4.7F}};
    RingShadow stage(shapes::plane({20, 20}));
    // How far right of the picture's middle the shadow's is, in pixels, from the left torch to the right one.
    const auto shadow_path = [&](const fx::LightCaptureDescription& description) {
        fx::LightCapture capture(description);
        std::vector<float> path;
        for (int frame = 0; frame < 30; ++frame) {
            capture.update(frame / 30.0, frame == 0 ? glm::vec3(-0.1F, 1, 0) : actor, torches);
            stage.cast_from(actor, 0, capture.light());
            glm::vec2 sum{0, 0};
            for (int y = 0; y < 120; ++y) {
                for (int x = 0; x < 160; ++x) {
                    sum += stage.picture(x, y).r < LightStage::grey ? glm::vec2(x - 80, 1) : glm::vec2(0);
                }
            }
            REQUIRE(sum.y > 100);
            path.push_back(sum.x / sum.y);
        }
        return path;
    };
    const auto turning_frames = [](const std::vector<float>& path) {
        int frames = 0;
        for (std::size_t frame = 1; frame < path.size(); ++frame) {
            CHECK(path[frame] < path[frame - 1] + 0.5F);
            frames += path[frame] < path[frame - 1] - 1 ? 1 : 0;
        }
        return frames;
    };
    for (const Form form : {Form::game, Form::article}) {
        const std::vector<float> eased = shadow_path({.form = form});
        // A torch is 3 m aside and 3 m above the actor, whose shadow is so 1 m, or 20 pixels, off.
        CHECK(eased.front() > 18);
        CHECK(eased.back() < -14);
        CHECK(turning_frames(eased) > 5);
    }
    CHECK_MESSAGE(turning_frames(shadow_path({.half_life = 0})) == 1, "without the easing, it jumps");
}

TEST_CASE("a cast shadow keeps its nearest receivers, within its reach") {
    RingShadow stage(shapes::plane({8, 8}, {40, 40}));
    stage.shadows.set({.least_elevation = 0, .max_receivers = 100});
    stage.cast_from({0, 1, 0});
    CHECK(stage.shadows.receiver_count(0) == 100);
    CHECK(stage.gain_at({0.3F, 0, 0}) < 0);
    CHECK(stage.gain_at({1.7F, 0, 0}) == 0);
    stage.cast_from({0, 9, 0}, 8);
    CHECK(stage.shadows.receiver_count(0) == 0);
}

TEST_CASE("silhouettes leave the frame and the caster's scene as they were") {
    RingShadow stage(shadow_ledge());
    stage.cast_from({-1, 1, 0});
    stage.begin();
    gx::Context& context = stage.renderer.context();
    const Image<Rgba8> colors = context.read_colors();
    const Image<std::uint32_t> depths = context.read_depths();
    stage.shadows.draw_silhouettes(stage.renderer);
    CHECK(context.read_colors() == colors);
    CHECK(context.read_depths() == depths);
    CHECK(stage.actor.camera == Camera{});
    CHECK(!stage.actor.viewport);
    CHECK(stage.shadows.map(0).size() == Size{56, 56});

    stage.shadows.update(std::array{fx::ShadowCaster{.scene = &stage.actor}}, stage.ground);
    CHECK_REFUSED(stage.shadows.draw(stage.canvas()), "draw_silhouettes()");
    CHECK_REFUSED(stage.shadows.map(1), "no caster 1");
}

}  // namespace
}  // namespace rr::test
