// A Display as GP1 words: the inverse of the size formulas in psx-spx.

#include <retroraster/psx/display.hpp>

#include <algorithm>

#include <retroraster/fail.hpp>
#include <retroraster/psx/vram.hpp>

#include "gpu/registers.hpp"

namespace rr::psx {
namespace {

struct DotClock {
    int width;                ///< Pixels across a full picture.
    int cycles;               ///< Of the video clock, for each pixel.
    std::uint32_t mode_bits;  ///< In GP1(08).
};

constexpr std::array<DotClock, 5> dot_clocks{
    {{256, 10, 0x00}, {320, 8, 0x01}, {368, 7, 0x40}, {512, 5, 0x02}, {640, 4, 0x03}}};

/// The middle of a television's picture: in cycles after the horizontal sync, and lines after the vertical.
constexpr int middle_cycle = 0x260 + 1280;
constexpr int middle_line_ntsc = 0x88;
constexpr int middle_line_pal = 0xa3;

constexpr int max_progressive_height = 288;

void check(const Display& display) {
    const auto [width, height] = display.size;
    if (!Rect::at({}, vram_size).contains(display.origin)) {
        fail("Display::origin is ({}, {}), but must lie within VRAM's {}x{}", display.origin.x,
             display.origin.y, vram_size.width, vram_size.height);
    }
    if (width < 4 || width > dot_clocks.back().width || width % 4 != 0) {
        fail("Display::size has a width of {}; use a multiple of 4 from 4 to {}", width,
             dot_clocks.back().width);
    }
    if (height < 1 || height > vram_size.height || (height > max_progressive_height && height % 2 != 0)) {
        fail("Display::size has a height of {}; use 1 to {}, or an even number up to {}", height,
             max_progressive_height, vram_size.height);
    }
}

}  // namespace

std::array<std::uint32_t, 5> encode(const Display& display) {
    check(display);
    const DotClock& clock = *std::ranges::lower_bound(dot_clocks, display.size.width, {}, &DotClock::width);
    const bool pal = display.standard == VideoStandard::pal;
    const bool interlaced = display.size.height > max_progressive_height;

    const int cycles = display.size.width * clock.cycles;
    const int first_cycle = middle_cycle - cycles / 2;
    const int lines = interlaced ? display.size.height / 2 : display.size.height;
    const int first_line = std::max((pal ? middle_line_pal : middle_line_ntsc) - lines / 2, 0);

    return {
        command_word(Gp1Op::display_mode) | clock.mode_bits | place<2, 1>(interlaced) | place<3, 1>(pal) |
            place<4, 1>(display.depth) | place<5, 1>(interlaced),
        command_word(Gp1Op::display_start) | place<0, 10>(display.origin.x) | place<10, 9>(display.origin.y),
        command_word(Gp1Op::horizontal_range) | place<0, 12>(first_cycle) |
            place<12, 12>(first_cycle + cycles),
        command_word(Gp1Op::vertical_range) | place<0, 10>(first_line) | place<10, 10>(first_line + lines),
        command_word(Gp1Op::display_off) | place<0, 1>(!display.enabled),
    };
}

}  // namespace rr::psx
