#include <retroraster/kit/noise.hpp>

#include <cmath>
#include <limits>

#include <retroraster/kit/random.hpp>

#include "support/errors.hpp"

namespace rr::test {
namespace {

/// Calls `check(x, y)` at places on both sides of 0, in steps that a float holds exactly.
void for_scattered_points(auto check) {
    rr::Random random(5);
    for (int i = 0; i < 2000; ++i) {
        const float x = static_cast<float>(random.below(4096) - 2048) / 64;
        check(x, static_cast<float>(random.below(4096) - 2048) / 64);
    }
}

TEST_CASE("noise repeats after its period") {
    const Noise noise{7, {3, 5}};
    for_scattered_points([&](float x, float y) {
        REQUIRE(noise.fractal(x, y, 4) == noise.fractal(x + 3, y - 10, 4));
        REQUIRE(noise.tiled(x, y, 4) == noise.fractal(3 * x, 5 * y, 4));
        REQUIRE(noise.cell(x, y).id == noise.cell(x - 3, y + 5).id);
    });
}

TEST_CASE("noise is bounded, continuous and far from flat") {
    const Noise noise{8};
    float highest = 0;
    for_scattered_points([&](float x, float y) {
        const float value = noise.smooth(x, y);
        highest = std::max(highest, std::abs(value));
        REQUIRE(std::abs(noise.smooth(x - 0.01F, y - 0.01F) - value) < 0.05F);
        REQUIRE(std::abs(noise.cell(x - 0.01F, y).nearest - noise.cell(x, y).nearest) < 0.0101F);
        REQUIRE(noise.cell(x, y).nearest <= noise.cell(x, y).second);
    });
    CHECK(highest > 0.4F);
    CHECK(highest <= 1);
}

TEST_CASE("noise depends on its seed") {
    CHECK(Noise{1}.smooth(0.3F, 0.6F) != Noise{2}.smooth(0.3F, 0.6F));
}

TEST_CASE("noise stays finite at any coordinate") {
    for (const float wild : {std::numeric_limits<float>::quiet_NaN(), -3e38F, 5e9F}) {
        CHECK(std::abs(Noise{}.fractal(wild, 0.5F, 16)) <= 1);
        CHECK(Noise{}.cell(0.5F, wild).nearest < 2);
    }
    CHECK_REFUSED(Noise{}.fractal(0, 0, 0), "1 to 16");
}

}  // namespace
}  // namespace rr::test
