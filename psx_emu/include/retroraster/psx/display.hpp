#pragma once

#include <array>
#include <cstdint>

#include <retroraster/core/geometry.hpp>

namespace rr::psx {

enum class VideoStandard : std::uint8_t { ntsc, pal };

/// In 24-bit mode, VRAM rows are read as bytes: red, green, blue. Drawing is always in 15 bits.
enum class DisplayDepth : std::uint8_t { bits15, bits24 };

/// The part of VRAM that the television shows. A full picture is 4:3 whatever its size in pixels.
struct Display {
    Point origin{};
    /// The width is a multiple of 4 up to 640, and the height at most 512. The hardware's dot clock is the
    /// one for the next of 256, 320, 368, 512 and 640. Over 288 lines the height is even, and interlaced.
    Size size{320, 240};
    DisplayDepth depth = DisplayDepth::bits15;
    VideoStandard standard = VideoStandard::ntsc;
    bool enabled = true;  ///< If not, the picture is black.

    constexpr bool operator==(const Display&) const = default;
};

/// The GP1 words that select `display`. Throws Error, naming the field, if the hardware cannot show it.
std::array<std::uint32_t, 5> encode(const Display& display);

}  // namespace rr::psx
