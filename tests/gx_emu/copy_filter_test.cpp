// The expected values are the formulas that dolphin-emu/hwtests checks on a console.

#include <doctest/doctest.h>

#include <retroraster/testing/doctest.hpp>

#include <cmath>

#include "gx_emu/copy_rig.hpp"

namespace rr::test {
namespace {

using gx::CopyFormat;

TEST_CASE("the copy filter weighs three rows in 64ths, wraps at 512, clamps, and leaves alpha alone") {
    Random random(20);
    const auto picture = noise_image(random, {40, 44});
    const Rect source{3, 2, 38, 41};
    CopyRig rig(picture);
    for (int trial = 0; trial < 30; ++trial) {
        gx::CopyFilter filter = random_filter(random);
        filter.gamma = gx::Gamma::none;
        const auto expected = painted(source.size(), [&](int x, int y) {
            const int first = filter.clamp_top ? 0 : -1;
            const int last = filter.clamp_bottom ? source.height() - 1 : source.height();
            const auto pixel = [&](int row) {
                return channels_of(picture(source.left + x, source.top + std::clamp(row, first, last)));
            };
            std::array<int, 4> color = pixel(y);
            for (int c = 0; c < 3; ++c) {
                int sum = 0;
                for (int tap = 0; tap < 7; ++tap) {
                    sum += filter.weights[tap] * pixel(y + (tap + 1) / 3 - 1)[c];
                }
                color[c] = std::min(sum / 64 % 512, 255);
            }
            return color;
        });
        REQUIRE_SAME_PIXELS(rig.image({.source = source, .filter = filter}), expected);
    }
}

TEST_CASE("the deflicker filter keeps a flat colour, and spreads a line over three rows") {
    const auto line = painted({1, 5}, [](int, int y) { return std::array{y == 2 ? 200 : 0, 77, 255, 255}; });
    const auto expected = painted(
        {1, 5}, [](int, int y) { return std::array{std::array{0, 50, 100, 50, 0}[y], 77, 255, 255}; });
    CHECK_SAME_PIXELS(CopyRig(line).image({.filter = gx::CopyFilter::deflicker()}), expected);
}

TEST_CASE("copy gamma is the rounded power of every level, after the filter") {
    CopyRig rig(painted({256, 1}, [](int x, int) { return std::array{x, 255 - x, x / 2, x}; }));
    for (const int divisor : {1, 2}) {
        for (const gx::Gamma gamma : {gx::Gamma::gamma_1_7, gx::Gamma::gamma_2_2}) {
            const auto corrected = [&](int level) {
                const int filtered = level / divisor;
                const double exponent = gamma == gx::Gamma::gamma_1_7 ? 1 / 1.7 : 1 / 2.2;
                return static_cast<int>(std::lround(255 * std::pow(filtered / 255.0, exponent)));
            };
            const auto weight = static_cast<std::uint8_t>(32 / divisor);
            CHECK_SAME_PIXELS(rig.image({.filter = {.weights = {0, 0, weight, weight}, .gamma = gamma}}),
                              painted({256, 1}, [&](int x, int) {
                                  return std::array{corrected(x), corrected(255 - x), corrected(x / 2), x};
                              }));
        }
    }
}

TEST_CASE("intensity copies round BT.601 to nearest") {
    Random random(21);
    const auto picture = noise_image(random, {64, 64});
    CHECK_SAME_PIXELS(
        CopyRig(picture).image({.format = CopyFormat::yuva8}), painted(picture.size(), [&](int x, int y) {
            const auto [r, g, b, a] = channels_of(picture(x, y));
            const auto rounded = [](int sum) { return static_cast<int>(std::floor(sum / 256.0 + 0.5)); };
            return std::array{16 + rounded(66 * r + 129 * g + 25 * b),
                              128 + rounded(112 * b - 38 * r - 74 * g),
                              128 + rounded(112 * r - 94 * g - 18 * b), a};
        }));
}

TEST_CASE("the copy filter works on the bytes of depth too") {
    CopyRig rig(Image<Rgba8>({1, 1}, {0, 0x41, 0x81, 0x21}));
    CHECK(rig.image({.format = CopyFormat::z24x8, .filter = {.weights = {0, 0, 32}}})(0, 0) ==
          Rgba8{0x40, 0x20, 0x10, 255});
}

TEST_CASE("a half-scale copy is the 2x2 mean of the full one, rounded down") {
    Random random(22);
    CopyRig rig(noise_image(random, {70, 75}));
    for (int trial = 0; trial < 30; ++trial) {
        gx::TextureCopy copy{.source = Rect::at({random.between(0, 9), random.between(0, 9)},
                                                {random.between(2, 70), random.between(2, 75)}),
                             .filter = random.one_in(2) ? random_filter(random) : gx::CopyFilter{}};
        const auto full = rig.image(copy);
        copy.half_scale = true;
        const auto expected = painted({full.width() / 2, full.height() / 2}, [&](int x, int y) {
            std::array<int, 4> mean{};
            for (int c = 0; c < 4; ++c) {
                for (int i = 0; i < 4; ++i) {
                    mean[c] += channels_of(full(2 * x + i % 2, 2 * y + i / 2))[c];
                }
                mean[c] /= 4;
            }
            return mean;
        });
        REQUIRE_SAME_PIXELS(rig.image(copy), expected);
    }
}

}  // namespace
}  // namespace rr::test
