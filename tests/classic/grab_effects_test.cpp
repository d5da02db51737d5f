#include <cmath>
#include <ostream>

#include <doctest/doctest.h>

#include <retroraster/classic/depth_of_field.hpp>
#include <retroraster/classic/heat_haze.hpp>
#include <retroraster/classic/motion_trails.hpp>
#include <retroraster/classic/screen_haze.hpp>

#include "classic/heat_stage.hpp"

namespace rr::test {
namespace {

Rgba8 heat_stripe(int x, int /*y*/) {
    return x / 8 % 2 == 0 ? white : Rgba8{};
}

/// Red and green give away where a pixel came from, at two levels to a pixel. Blue alternates, and so is grey
/// in the grab.
Rgba8 telltale_pixel(int x, int y) {
    return {static_cast<std::uint8_t>(2 * x), static_cast<std::uint8_t>(2 * y),
            static_cast<std::uint8_t>(x % 2 * 255), 255};
}

/// The least and the most by which the grab's pixels in a telltale picture have moved.
struct TelltaleShifts {
    int count = 0;
    Bounds range;

    TelltaleShifts(const Image<Rgba8>& picture, const Rect& area) {
        for (int y = area.top; y < area.bottom; ++y) {
            for (int x = area.left; x < area.right; ++x) {
                if (const Rgba8 color = picture(x, y); std::abs(color.b - 128) < 4) {
                    ++count;
                    range.include(glm::vec3(2 * x - color.r, 2 * y - color.g, 0) / 2.0F);
                }
            }
        }
    }
    [[nodiscard]] float spread() const {
        return std::max(range.high.x - range.low.x, range.high.y - range.low.y);
    }
};

/// How much of a one-pixel checker's contrast a wall at `depth` loses, from 0 to 1.
float blur_at(HeatStage& stage, const fx::DepthOfField& lens, float depth) {
    fx::Grab grab;
    const Image<Rgba8> picture = stage.frame([&] {
        stage.checker(depth, 1);
        grab.take(stage.canvas());
        lens.draw(stage.canvas(), grab);
    });
    return 1 - static_cast<float>(levels_apart(picture(8, 8), picture(9, 8))) / 255;
}

TEST_CASE("the grab holds the viewport's colour at half size, and its depth at full size") {
    HeatStage stage({120, 90}, gx::EfbFormat::rgb8);
    stage.viewport = {20, 10, 100, 70};
    fx::Grab grab;
    stage.frame([&] {
        stage.wall(stage.viewport, 3, telltale_pixel);
        grab.take(stage.canvas());
        CHECK(!grab.depth());
        grab.take_depth(stage.canvas());
    });
    CHECK(grab.color().size() == Size{40, 30});
    CHECK(gx::decode_texture(grab.color().data())(5, 5) == Rgba8{61, 41, 127, 255});
    CHECK(grab.depth().size() == Size{80, 60});
    const Rgba8 depth = gx::decode_texture(grab.depth().data())(5, 5);
    CHECK(depth.r * 256U + depth.a == stage.renderer.context().peek_depth({25, 15}) >> 8);
}

TEST_CASE("heat haze bends stripes only in its disc, and does not drift in 100 frames") {
    HeatStage stage;
    fx::Grab grab;
    fx::HeatHaze haze({.size = {0, 0}, .count = 2, .radius = 1, .rise_speed = 0, .strength = 0.04F});
    const auto hazy = [&](double time, float wall_depth) {
        haze.update(time);
        return stage.frame([&] {
            stage.wall(stage.viewport, wall_depth, heat_stripe);
            grab.take(stage.canvas());
            haze.draw(stage.canvas(), grab);
        });
    };
    const Image<Rgba8> plain = stage.frame([&] { stage.wall(stage.viewport, 9, heat_stripe); });
    const Image<Rgba8> first = hazy(0.3, 9);

    // Blur alone moves no pixel even half way, so these have crossed an edge.
    CHECK(HeatChange(plain, first, 160).count > 30);
    const int reach = static_cast<int>(1 / stage.view().pixel_size(5)) + 1;
    CHECK(Rect{80 - reach, 60 - reach, 80 + reach, 60 + reach}.contains(HeatChange(plain, first).bounds));

    for (int frame = 1; frame < 100; ++frame) {
        hazy(0.3 + frame / 30.0, 9);
    }
    CHECK(hazy(0.3, 9) == first);
    CHECK(hazy(0.6, 9) != first);
    CHECK_MESSAGE(hazy(0.3, 2) == plain, "a nearer wall hides it");
}

TEST_CASE(
    "a haze too weak to bend anything shows each pixel in its own place, in any viewport and projection") {
    for (const bool orthographic : {false, true}) {
        HeatStage stage({120, 100}, gx::EfbFormat::rgb8);
        stage.viewport = {30, 20, 111, 95};
        stage.camera.position = {1000, 2, 5};
        stage.camera.target = {1001, 0, 0};
        stage.camera.orthographic_height = orthographic ? std::optional(5.0F) : std::nullopt;
        const fx::HeatHaze haze(
            {.position = stage.camera.target, .radius = 1.5F, .rise_speed = 0, .strength = 1e-6F});
        fx::Grab grab;
        const Image<Rgba8> picture = stage.frame([&] {
            stage.wall(stage.viewport, 20, telltale_pixel);
            grab.take(stage.canvas());
            haze.draw(stage.canvas(), grab);
        });
        const TelltaleShifts shifts(picture, stage.viewport);
        CHECK(shifts.count > 300);
        CHECK(shifts.range.radius() < 1);
        CHECK(std::abs(shifts.range.center().x) + std::abs(shifts.range.center().y) <= 1);
    }
}

TEST_CASE(
    "the article's screen haze is pure shifts of the grab with untouched gaps, and the game's is bent") {
    HeatStage stage({120, 120}, gx::EfbFormat::rgb8);
    const Image<Rgba8> plain = stage.frame([&] { stage.wall(stage.viewport, 9, telltale_pixel); });
    const auto one_card = [&](fx::ScreenHazeForm form, double time) {
        fx::ScreenHaze haze({.form = form,
                             .count = 1,
                             .card_size = {0.5F, 0.7F},
                             .flow = {0, 1},
                             .strength = 0.06F,
                             .opacity = 1});
        haze.update(time, stage.view());
        fx::Grab grab;
        return stage.frame([&] {
            stage.wall(stage.viewport, 9, telltale_pixel);
            grab.take(stage.canvas());
            haze.draw(stage.canvas(), grab);
        });
    };
    int seen = 0;
    for (int step = 0; step < 12; ++step) {
        const double time = 0.45 * step;
        // Away from the edges, where the grab is clamped.
        constexpr Rect inner{10, 10, 110, 110};
        const Image<Rgba8> picture = one_card(fx::ScreenHazeForm::article, time);
        const TelltaleShifts shifts(picture, inner);
        CHECK(HeatChange(plain, picture).count == TelltaleShifts(picture, stage.viewport).count);
        if (shifts.count > 1000) {
            ++seen;
            CHECK(shifts.spread() <= 0.5F);  // One level of colour.
            CHECK_MESSAGE(shifts.range.high.y < -2, "the picture is dragged up, with the flow");
            CHECK(TelltaleShifts(one_card(fx::ScreenHazeForm::game, time), inner).spread() > 3);
            const Rect later = HeatChange(plain, one_card(fx::ScreenHazeForm::article, time + 0.05)).bounds;
            const Rect now = HeatChange(plain, picture).bounds;
            CHECK(std::max(now.top - later.top, now.bottom - later.bottom) ==
                  doctest::Approx(6).epsilon(0.2));
        }
    }
    CHECK(seen >= 3);
}

TEST_CASE("screen haze grows as the player nears its path") {
    HeatStage stage;
    fx::ScreenHaze haze({.strength = 0.03F, .path = {{-50, 0, 0}, {50, 0, 0}, {50, 0, 0}}});
    const Image<Rgba8> plain = stage.frame([&] { stage.checker(9, 8); });
    const auto changed_at = [&](float distance, float intensity) {
        haze.update(1, stage.view(), glm::vec3(20, 0, distance));
        CHECK(haze.intensity() == doctest::Approx(intensity));
        fx::Grab grab;
        const auto draw = [&] {
            stage.checker(9, 8);
            grab.take(stage.canvas());
            haze.draw(stage.canvas(), grab);
        };
        return HeatChange(plain, stage.frame(draw), 40).count;
    };
    CHECK(changed_at(16, 0) == 0);
    CHECK(changed_at(10, 0.5F) > 0);
    CHECK(changed_at(4, 1) > 2 * changed_at(10, 0.5F));
}

TEST_CASE("depth of field takes a far checker's contrast and leaves a near one unchanged") {
    HeatStage stage;
    const auto fine = [](int x, int y) { return (x + y) % 2 == 0 ? white : Rgba8{}; };
    const auto walls = [&] {
        stage.wall({0, 0, 81, 120}, 20, fine);
        stage.wall({81, 0, 160, 120}, 90, fine);
    };
    fx::Grab grab;
    const Image<Rgba8> blurred = stage.frame([&] {
        walls();
        grab.take(stage.canvas());
        fx::DepthOfField().draw(stage.canvas(), grab);
    });
    const HeatChange change(stage.frame(walls), blurred);
    CHECK(change.bounds == Rect{81, 0, 160, 120});
    CHECK(change.count == 79 * 120);
    CHECK(levels_apart(blurred(120, 60), blurred(121, 60)) <= 5);  // The dither, from 125 to 130.
}

TEST_CASE("the blur follows its distances whatever the camera's near depth and projection") {
    HeatStage stage({32, 32}, gx::EfbFormat::rgb8);
    for (const float near_depth : {0.02F, 0.1F, 1.0F}) {
        for (const glm::vec2 range : {glm::vec2(2, 6), {10, 25}, {25, 70}, {60, 400}}) {
            for (const bool orthographic : {false, true}) {
                CAPTURE(near_depth);
                CAPTURE(range.x);
                CAPTURE(orthographic);
                stage.camera.near_depth = near_depth;
                stage.camera.orthographic_height = orthographic ? std::optional(5.0F) : std::nullopt;
                const fx::DepthOfField lens({.start = range.x, .end = range.y, .strength = 0.8F});
                CHECK(blur_at(stage, lens, range.x * 0.9F) == 0);
                for (const float share : {0.25F, 0.5F, 0.75F, 1.05F}) {
                    // The Z buffer is linear in the inverse of distance. Its 16 bits give 18 steps at the
                    // least here.
                    const float depth = orthographic ? std::lerp(range.x, range.y, share)
                                                     : 1 / std::lerp(1 / range.x, 1 / range.y, share);
                    CHECK(std::abs(blur_at(stage, lens, depth) - 0.8F * std::min(share, 1.0F)) < 0.05F);
                }
            }
        }
    }
}

TEST_CASE("a trail halves in its half-life at any frame rate, and then goes") {
    for (const int rate : {30, 60}) {
        HeatStage stage({32, 32});
        fx::Grab grab;
        fx::MotionTrails trails({.half_life = 1.0F / 15});
        const auto brightness = [&](int frame, Rgba8 color) {
            trails.update(static_cast<double>(frame) / rate);
            const auto draw = [&] {
                stage.wall(stage.viewport, 3, [&](int, int) { return color; });
                trails.draw(stage.canvas(), grab);
                grab.take(stage.canvas());
            };
            return static_cast<int>(stage.frame(draw)(9, 9).r);
        };
        CHECK(brightness(0, white) == 255);
        for (int frame = 1; frame <= rate; ++frame) {
            const int level = brightness(frame, {});
            if (frame == rate / 15) {
                CHECK(std::abs(level - 128) <= 12);
            }
        }
        CHECK(brightness(rate + 1, {}) <= 4);
        trails.set({.half_life = 1000});
        for (int frame = 2; frame < 60; ++frame) {
            brightness(rate + frame, {160, 0, 0, 255});
        }
        // The longest trail ends too. Halving and blending each round down by under a level, of which a frame
        // renews an eighth.
        CHECK(std::abs(brightness(rate + 60, {160, 0, 0, 255}) - 160) < 2 * 8);
        grab.forget();
        CHECK(brightness(rate + 61, white) == 255);
    }
}

}  // namespace
}  // namespace rr::test
