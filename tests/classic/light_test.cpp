#include <array>
#include <cmath>
#include <set>

#include <doctest/doctest.h>
#include <glm/geometric.hpp>

#include <retroraster/classic/depth_light.hpp>
#include <retroraster/classic/light_capture.hpp>
#include <retroraster/classic/light_volumes.hpp>
#include <retroraster/classic/toon_ramp.hpp>
#include <retroraster/kit/math.hpp>

#include "classic/light_stage.hpp"

namespace rr::test {
namespace {

using VolumeForm = fx::LightVolumesDescription::Form;
using CaptureForm = fx::LightCaptureDescription::Form;

/// One steady sphere that adds 32 levels.
fx::LightVolumes steady_volumes(std::span<const fx::LightVolume> lights, VolumeForm form, int shells = 1) {
    fx::LightVolumes volumes(
        {.form = form, .color = {255, 255, 255}, .brightness = 0.125F, .shells = shells, .flicker = 0});
    volumes.update(1, lights);
    return volumes;
}

constexpr std::array one_torch{fx::LightVolume{.radius = 2}};

TEST_CASE("a light volume makes a polygonal pool that turns") {
    for (const VolumeForm form : {VolumeForm::game, VolumeForm::article}) {
        LightStage stage({320, 240});
        stage.add_floor();
        stage.scene.camera = {.position = {0, 8, 0}, .up = {0, 0, -1}, .orthographic_height = 4.4F};
        fx::LightVolumes volumes = steady_volumes(one_torch, form);
        stage.draw(volumes);
        float nearest = 9;
        float farthest = 0;
        for (int step = 0; step < 90; ++step) {
            const float angle = static_cast<float>(step) * 0.07F;
            float rim = 0;
            while (stage.gain_at(glm::vec3(math::cos(angle), 0, math::sin(angle)) * rim) > 0) {
                rim += 0.01F;
            }
            nearest = std::min(nearest, rim);
            farthest = std::max(farthest, rim);
        }
        // A round pool would stray by a pixel, which is 0.02.
        CHECK(farthest - nearest > 0.06F);
        CHECK(nearest > 1.8F);
        CHECK(farthest < 2.03F);
        CHECK(stage.alpha_is_clean());

        const Image<Rgba8> before = stage.picture;
        volumes.update(1.5, one_torch);
        stage.draw(volumes);
        CHECK(stage.picture != before);
    }
}

TEST_CASE("light volumes add where they nest or overlap, also with the eye inside") {
    for (const VolumeForm form : {VolumeForm::game, VolumeForm::article}) {
        LightStage stage;
        stage.add_floor();
        stage.look_down();
        fx::LightVolumes pair =
            steady_volumes(std::array{fx::LightVolume{{-1, 0, 0}, 2}, fx::LightVolume{{1, 0, 0}, 2}}, form);
        stage.draw(pair);
        CHECK(std::abs(stage.gain_at({-2, 0, 0}) - 32) <= 1);
        CHECK(std::abs(stage.gain_at({0, 0, 0}) - 64) <= 1);
        CHECK(stage.gain_at({0, 0, 3}) == 0);

        stage.scene.camera = {.position = {0, 0.5F, 0.5F}, .target = {0, 0, -1}};
        fx::LightVolumes nested = steady_volumes(one_torch, form, 3);
        stage.draw(nested);
        CHECK(std::abs(stage.gain_at({0, 0, -0.5F}) - 96) <= 1);
        CHECK(std::abs(stage.gain_at({0, 0, -1.35F}) - 64) <= 1);
        CHECK(std::abs(stage.gain_at({0, 0, -1.72F}) - 32) <= 1);
        CHECK(stage.gain_at({0, 0, -3}) == 0);
    }
}

TEST_CASE("a pillar in front of a light volume is lit only in the article's form") {
    LightStage stage;
    stage.add_floor();
    stage.scene.add(Mesh(shapes::box({0.5F, 6, 0.5F})), LightStage::flat, {.position = {0, 0, 3}});
    for (const VolumeForm form : {VolumeForm::game, VolumeForm::article}) {
        fx::LightVolumes volumes = steady_volumes(one_torch, form);
        stage.draw(volumes);
        CHECK((stage.gain_at({0, 2.5F, 3.25F}) > 0) == (form == VolumeForm::article));
        CHECK(stage.gain_at({1.3F, 0, 0}) > 0);
    }
}

TEST_CASE("a dark room is dim except inside its light volumes") {
    LightStage stage;
    stage.add_floor();
    fx::LightVolumes volumes({.flicker = 0, .dark_room = 0.25F});
    volumes.update(0, one_torch);
    stage.draw(volumes);
    CHECK(std::abs(stage.gain_at({0, 0, 0})) <= 4);
    CHECK(std::abs(stage.gain_at({3, 0, 0}) + LightStage::grey * 3 / 4) <= 4);
    CHECK(stage.alpha_is_clean());
}

TEST_CASE("a depth light's pool is round and matches its falloff within 2%") {
    for (const std::optional<float> height : {std::optional<float>(), std::optional(6.0F)}) {
        LightStage stage({160, 120}, gx::EfbFormat::rgb8);
        stage.scene.add(Mesh(shapes::plane({40, 40})), {.color = {0, 0, 0, 255}, .lit = false});
        stage.scene.add(Mesh(shapes::box({0.5F, 6, 0.5F})), {.color = {0, 0, 0, 255}, .lit = false},
                        {.position = {0, 0, 3}});
        stage.scene.camera.orthographic_height = height;
        stage.scene.viewport = Rect{7, 5, 150, 120};
        const fx::LightVolume lamp{{0.5F, 0.4F, 0}, 2.5F};
        fx::DepthLight light({.color = {255, 255, 255}, .brightness = 1});
        light.update(0, std::array{lamp});
        stage.draw(light);

        const View view = stage.canvas().view;
        const Image<float> depths = stage.renderer.read_depth();
        float worst = 0;
        for (int y = 0; y < 120; ++y) {
            for (int x = 0; x < 160; ++x) {
                const Ray ray = view.ray_through(glm::vec2(x, y) + 0.5F);
                const glm::vec3 point =
                    ray.origin + ray.direction * (depths(x, y) / glm::dot(ray.direction, view.forward()));
                const float share = glm::distance(point, lamp.position) / lamp.radius;
                const float left = share < 1 ? 1 - share * share : 0;
                worst =
                    std::max(worst, std::abs(left * left - static_cast<float>(stage.picture(x, y).r) / 255));
            }
        }
        CHECK(worst < 0.02F);
        CHECK(stage.gain_at({1, 0, 0}) > 50);
    }
}

constexpr std::array two_torches{fx::CapturingLight{{-3, 2, 1}, 4.5F, {255, 0, 0}},
                                 fx::CapturingLight{{3, 2, 1}, 4.5F, {0, 0, 255}}};

TEST_CASE("between two torches a captured light turns monotonically over several frames") {
    for (const CaptureForm form : {CaptureForm::game, CaptureForm::article}) {
        fx::LightCapture capture({.form = form});
        capture.update(0, {-2, 0, 0}, two_torches);
        CHECK(capture.light().position == two_torches[0].position);
        int turning = 0;
        for (int frame = 1; frame < 60; ++frame) {
            const Light before = capture.light();
            capture.update(frame / 30.0, {0.1F, 0, 0}, two_torches);
            CHECK(capture.light().position.x - before.position.x <= (3 - before.position.x) / 2);
            if (frame > 1) {
                CHECK(capture.light().direction.x <= before.direction.x);
                turning += capture.light().direction.x < before.direction.x - 0.02F ? 1 : 0;
            }
        }
        CHECK(turning > 5);
        CHECK(capture.captor() == 1U);
        CHECK(capture.light().color == two_torches[1].color);
    }
}

TEST_CASE("the game's capture takes the nearest light or the sun, and the article's the last touched") {
    fx::LightCapture game({.sun = {.direction = {0, -1, 0}}, .half_life = 0});
    fx::LightCapture article({.form = CaptureForm::article});
    double time = 0;
    const auto walk_to = [&](float x) {
        game.update(++time, {x, 0, 0}, two_torches);
        article.update(time, {x, 0, 0}, two_torches);
    };
    walk_to(-3);
    walk_to(-0.5F);
    CHECK(game.captor() == 0U);
    CHECK(article.captor() == 1U);
    walk_to(20);
    CHECK(!game.captor());
    CHECK(game.light().direction == glm::vec3(0, -1, 0));
    CHECK(article.captor() == 1U);
    article.update(time + 1, {0, 0, 0}, {});
    CHECK(!article.captor());
}

TEST_CASE("a toon sphere has two plateaus whose border cuts through triangles") {
    LightStage stage({160, 120}, gx::EfbFormat::rgb8);
    stage.scene.camera = {.orthographic_height = 2.4F};
    // No meridian of this sphere is near the border, which is at x = 0.2.
    stage.scene.add(Mesh(shapes::sphere(1, 12, 8)));
    fx::ToonRamp toon({.shade = {60, 60, 60}, .lit = {200, 200, 200}, .border = 0.2F, .softness = 0});
    toon.update(stage.canvas().view, {.direction = {-1, 0, 0}});
    stage.renderer.begin_frame();
    stage.renderer.draw(stage.scene, toon);
    const ImageView<const Rgba8> picture = stage.renderer.end_frame();
    std::set<int> shaded;
    std::set<int> lit;
    for (int y = 25; y < 95; ++y) {
        for (int x = 50; x < 110; ++x) {
            if (x < 88 || x > 91) {
                (x < 88 ? shaded : lit).insert(picture(x, y).r);
            }
        }
    }
    CHECK(shaded == std::set{60});
    CHECK(lit == std::set{200});
}

TEST_CASE(
    "the toon ramp multiplies textures and vertex colours, adds its effect light and spares the unlit") {
    LightStage stage({160, 120}, gx::EfbFormat::rgb8);
    stage.scene.camera = {.orthographic_height = 4};
    const Texture texture(Image<Rgba8>({4, 4}, {255, 255, 0, 255}));
    stage.scene.add(Mesh(shapes::colored(shapes::sphere(1), {128, 255, 255, 255})),
                    {.color = {255, 128, 255, 255}, .map = {texture}});
    stage.scene.add(Mesh(shapes::box()), LightStage::flat, {.position = {2, 0, 0}});
    fx::ToonRamp toon({.shade = {100, 100, 100}, .lit = {200, 200, 200}});
    toon.update(stage.canvas().view, {.direction = {-1, 0, 0}},
                Light{.kind = Light::Kind::point, .color = {0, 0, 90}, .position = {0, 3, 0}});
    stage.renderer.begin_frame();
    stage.renderer.draw(stage.scene, toon);
    const ImageView<const Rgba8> picture = stage.renderer.end_frame();
    CHECK(picture(95, 65).rgb() == Rgb8{101, 100, 0});
    CHECK(picture(65, 65).rgb() == Rgb8{50, 50, 0});
    CHECK(picture(75, 33).rgb() == Rgb8{50, 50, 90});
    CHECK(picture(140, 60).r == LightStage::grey);
}

}  // namespace
}  // namespace rr::test
