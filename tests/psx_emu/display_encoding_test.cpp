#include <retroraster/psx/display.hpp>

#include <array>

#include <doctest/doctest.h>

#include <retroraster/core/bits.hpp>

#include "support/errors.hpp"

namespace rr::psx {
namespace {

using namespace rr::test;

/// The size that psx-spx's formulas give for the words of encode().
Size size_shown(const std::array<std::uint32_t, 5>& words) {
    const auto [mode, origin, horizontal, vertical, disable] = words;
    const int cycles = bit<6>(mode) ? 7 : std::array{10, 8, 5, 4}[field<0, 2>(mode)];
    const int lines = field<10, 10, int>(vertical) - field<0, 10, int>(vertical);
    return {((field<12, 12, int>(horizontal) - field<0, 12, int>(horizontal)) / cycles + 2) & ~3,
            bit<2>(mode) && bit<5>(mode) ? 2 * lines : lines};
}

TEST_CASE("the usual displays get the usual words") {
    using Gp1Words = std::array<std::uint32_t, 5>;
    CHECK(encode(Display{}) == Gp1Words{0x08000001, 0x05000000, 0x06c60260, 0x07040010, 0x03000000});
    CHECK(encode(Display{{64, 1}, {640, 512}, DisplayDepth::bits24, VideoStandard::pal, false}) ==
          Gp1Words{0x0800003f, 0x05000440, 0x06c60260, 0x07048c23, 0x03000001});
}

TEST_CASE("every display width comes back from the hardware's formula, centred") {
    for (int width = 4; width <= 640; width += 4) {
        CAPTURE(width);
        const auto words = encode(Display{.size = {width, 240}});
        CHECK(size_shown(words) == Size{width, 240});
        CHECK(field<0, 12>(words[2]) + field<12, 12>(words[2]) == 0x260 + 0xc60);
    }
}

TEST_CASE("every display height comes back from the hardware's formula") {
    for (const VideoStandard standard : {VideoStandard::ntsc, VideoStandard::pal}) {
        for (int height = 1; height <= 512; height += height < 288 ? 1 : 2) {
            CAPTURE(height);
            CHECK(size_shown(encode(Display{.size = {320, height}, .standard = standard})) ==
                  Size{320, height});
        }
    }
}

TEST_CASE("a display that the hardware cannot show is refused by name") {
    CHECK_REFUSED(encode(Display{.origin = {1024, 0}}), "Display::origin");
    for (const int width : {-4, 0, 322, 644}) {
        CHECK_REFUSED(encode(Display{.size = {width, 240}}), "width");
    }
    for (const int height : {0, 289, 514}) {
        CHECK_REFUSED(encode(Display{.size = {320, height}}), "height");
    }
}

}  // namespace
}  // namespace rr::psx
