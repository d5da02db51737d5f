#include <algorithm>
#include <cmath>

#include <doctest/doctest.h>

#include "support/psx_canvas.hpp"

namespace rr::psx {
namespace {

using namespace rr::test;

constexpr int cue_distance = 250;
constexpr Rgb8 surface{240, 120, 0};
constexpr Rgb8 fog{16, 200, 255};

/// The factor is 1.5 - 6 H / z: no fog up to z = 1000, and only fog from z = 3000.
Gte make_foggy_camera() {
    Gte gte = make_camera(cue_distance);
    gte.set_far_color(fog);
    gte.set_depth_cue({.scale = Fixed<8, std::int16_t>::from_int(-6), .offset = Fixed<24>::from_ratio(3, 2)});
    return gte;
}

Vertex fogged(Gte& gte, ShortVector position) {
    const Projected projected = gte.project(position);
    return {projected.position, gte.depth_cue(surface, projected.depth_cue)};
}

TEST_CASE("depth cue: a vertex moves to the far colour by clamp(DQB + DQA * H / z)") {
    Gte gte = make_foggy_camera();
    for (std::int16_t z = 500; z <= 4000; z += 50) {
        CAPTURE(z);
        const double factor = std::clamp(1.5 - 6.0 * cue_distance / z, 0.0, 1.0);
        const Rgb8 color = fogged(gte, {0, 0, z}).color;
        // The GTE drops the colour's fraction, and has 12 bits for the factor.
        for (const auto channel : {&Rgb8::r, &Rgb8::g, &Rgb8::b}) {
            CHECK(std::abs(color.*channel - std::lerp(surface.*channel, fog.*channel, factor)) < 1.1);
        }
    }
}

TEST_CASE("depth cue: pixels between vertices are linear on the screen") {
    // The wall reaches past both ends of the ramp, so fog worked out for each pixel would have flat ends.
    Gte gte = make_foggy_camera();
    const Quad wall{.vertices = {fogged(gte, {-300, -200, 500}), fogged(gte, {3000, -200, 6000}),
                                 fogged(gte, {-300, 200, 500}), fogged(gte, {3000, 200, 6000})}};
    Gpu gpu = make_canvas();
    gpu.draw(wall);

    const int left = wall.vertices[0].position.x;
    const int right = wall.vertices[1].position.x;
    REQUIRE(right - left > 200);
    for (int x = left; x < right; ++x) {
        CAPTURE(x);
        const double red = std::lerp(surface.r, fog.r, static_cast<double>(x - left) / (right - left));
        // A level stands for 8 values.
        CHECK(std::abs(red_level(gpu.vram()(x, screen_center.y)) * 8 + 3.5 - red) < 4.5);
    }
}

}  // namespace
}  // namespace rr::psx
