// What holds for every light and shadow.

#include <array>
#include <cmath>
#include <limits>

#include <doctest/doctest.h>

#include <retroraster/classic/blob_shadows.hpp>
#include <retroraster/classic/cast_shadows.hpp>
#include <retroraster/classic/depth_light.hpp>
#include <retroraster/classic/light_capture.hpp>
#include <retroraster/classic/toon_ramp.hpp>

#include "classic/light_stage.hpp"
#include "support/allocations.hpp"
#include "support/dolphin.hpp"
#include "support/errors.hpp"

namespace rr::test {
namespace {

enum class Lighting : std::uint8_t {
    none,
    volumes,
    article_volumes,
    dark_room,
    depth_light,
    blobs,
    article_blobs,
    cast_shadow,
    toon,
};

constexpr std::array every_lighting{
    Lighting::volumes, Lighting::article_volumes, Lighting::dark_room,   Lighting::depth_light,
    Lighting::blobs,   Lighting::article_blobs,   Lighting::cast_shadow, Lighting::toon};

struct LightShow : LightStage {
    explicit LightShow(Size size = {160, 120}) : LightStage(size) {
        renderer.set_look({});
        const Mesh floor(shapes::plane({8, 8}, {4, 4}));
        ground = fx::collision_triangles(floor);
        scene.add(floor, flat);
        scene.add(Mesh(shapes::box()), {}, {.position = {-1, 0, 0}});
        actor.camera = scene.camera;
        actor.add(Mesh(shapes::colored(shapes::torus(0.8F, 0.3F), {255, 200, 120, 255})),
                  {.map = {Texture(Image<Rgba8>({8, 8}, {200, 255, 255, 255}))}}, {.position = {1, 1.5F, 0}});
    }

    /// `size` is that of the lights and shadows.
    void show(Lighting lighting, double time = 1, float size = 2) {
        using enum Lighting;
        const std::array lights{fx::LightVolume{{0, 0.5F, 1}, size}, fx::LightVolume{{2, 0.5F, 0}, size}};
        capture.update(time, {1, 1.5F, 0}, std::array{fx::CapturingLight{{-2, 5, 0}, 9}});
        renderer.begin_frame({30, 40, 70});
        if (lighting == cast_shadow) {
            cast.update(std::array{fx::ShadowCaster{&actor, {1, 1.5F, 0}, size, capture.light()}}, ground);
            cast.draw_silhouettes(renderer);
        }
        renderer.draw(scene);
        if (lighting == volumes || lighting == article_volumes || lighting == dark_room) {
            using Form = fx::LightVolumesDescription::Form;
            pools.set({.form = lighting == article_volumes ? Form::article : Form::game,
                       .dark_room = lighting == dark_room ? std::optional(0.3F) : std::nullopt});
            pools.update(time, lights);
            pools.draw(canvas());
        } else if (lighting == depth_light) {
            glow.update(time, lights);
            glow.draw(canvas());
        } else if (lighting == blobs || lighting == article_blobs) {
            using Form = fx::BlobShadowsDescription::Form;
            discs.set({.form = lighting == blobs ? Form::game : Form::article});
            discs.update(std::array{fx::Blob{{-1, 0, 1}, size}});
            discs.draw(canvas());
        } else if (lighting == cast_shadow) {
            cast.draw(canvas());
        }
        if (lighting == toon) {
            ramp.update(canvas().view, capture.light(), Light{.color = {0, 40, 90}, .direction = {-1, 0, 0}});
            renderer.draw(actor, ramp);
        } else {
            renderer.draw(actor);
        }
    }

    Scene actor;
    std::vector<fx::CollisionTriangle> ground;
    fx::LightVolumes pools;
    fx::DepthLight glow;
    fx::LightCapture capture;
    fx::BlobShadows discs;
    fx::CastShadows cast;
    fx::ToonRamp ramp;
};

TEST_CASE("lights and shadows leave the GX state and alpha alone, and a steady frame allocates nothing") {
    LightShow stage;
    gx::Context& context = stage.renderer.context();
    context.set(gx::Cull::all);
    const gx::State before = context.state();
    for (const Lighting lighting : every_lighting) {
        CAPTURE(static_cast<int>(lighting));
        const auto frames = [&] {
            for (int frame = 0; frame < 4; ++frame) {
                stage.show(lighting, frame / 30.0);
                stage.renderer.end_frame();
            }
        };
        frames();
        CHECK(allocations_in(frames) == 0);
        CHECK(context.state() == before);
        stage.picture = context.read_colors();
        CHECK(stage.alpha_is_clean());
    }
}

TEST_CASE("lights and shadows of any size, at any time, are refused or leave alpha clean") {
    LightShow stage;
    int drawn = 0;
    for (const Lighting lighting : every_lighting) {
        for (const float number : {0.0F, -1.0F, 1e-30F, 1e-3F, 50.0F, 1e5F, 1e9F, 1e30F, std::nanf("")}) {
            CAPTURE(static_cast<int>(lighting));
            CAPTURE(number);
            try {
                stage.show(lighting, number, number);
            } catch (const Error&) {
                CHECK(!(number >= 1e-3F && number <= 1e5F));
                continue;
            }
            ++drawn;
            stage.picture = stage.renderer.context().read_colors();
            CHECK(stage.alpha_is_clean());
        }
    }
    CHECK(drawn > 40);
}

TEST_CASE("lights and shadows name what makes no sense") {
    constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    CHECK_REFUSED(fx::LightVolumes({.shells = 0}), "shells");
    CHECK_REFUSED(fx::LightVolumes({.dark_room = nan}), "dark_room");
    CHECK_REFUSED(fx::DepthLight({.brightness = -1}), "brightness");
    CHECK_REFUSED(fx::LightCapture({.half_life = nan}), "half_life");
    CHECK_REFUSED(fx::LightCapture().update(0, {nan, 0, 0}, {}), "actor");
    CHECK_REFUSED(fx::BlobShadows({.thickness = 0}), "thickness");
    CHECK_REFUSED(fx::CastShadows({.resolution = 1 << 20}), "resolution");
    CHECK_REFUSED(fx::CastShadows().update(std::array{fx::ShadowCaster{}}, {}), "scene");
    CHECK_REFUSED(fx::ToonRamp({.border = 2}), "border");

    LightStage plain({160, 120}, gx::EfbFormat::rgb8);
    CHECK_REFUSED(fx::LightVolumes().draw(plain.canvas()), "rgba6");
    CHECK_REFUSED(fx::BlobShadows().draw(plain.canvas()), "rgba6");
    CHECK_REFUSED(fx::CastShadows().draw_silhouettes(plain.renderer), "rgba6");
}

TEST_CASE("lights and shadows change the same pixels in Dolphin" * needs_dolphin()) {
    LightShow stage({320, 240});
    gx::Context& context = stage.renderer.context();
    std::vector<GxPicture> ours;
    context.start_recording();
    stage.show(Lighting::none);
    ours.push_back(end_frame(context));
    for (const Lighting lighting : every_lighting) {
        stage.show(lighting);
        ours.push_back(end_frame(context));
    }
    const std::vector<GxPicture> theirs = play_in_dolphin(context.stop_recording());
    for (std::size_t frame = 1; frame < ours.size(); ++frame) {
        int changed = 0;
        int alike = 0;
        for (std::size_t pixel = 0; pixel < stage.renderer.size().area(); ++pixel) {
            const auto change = [&](const std::vector<GxPicture>& frames) {
                return frames[frame].colors.pixels()[pixel].g - frames[0].colors.pixels()[pixel].g;
            };
            if (std::abs(change(ours)) > 8 || std::abs(change(theirs)) > 8) {
                ++changed;
                alike += std::abs(change(ours) - change(theirs)) <= 8 ? 1 : 0;
            }
        }
        CAPTURE(frame);
        CHECK(changed > 500);
        CHECK(alike >= changed * 97 / 100);
        CHECK(share_off(ours[frame].colors, theirs[frame].colors, 8) < 0.005);
    }
}

}  // namespace
}  // namespace rr::test
