#pragma once

#include <cstdint>

namespace rr {

/// A colour of 8 bits a channel.
struct Rgb8 {
    std::uint8_t r = 0;
    std::uint8_t g = 0;
    std::uint8_t b = 0;

    /// From 0xRRGGBB, as colours are written on the web.
    static constexpr Rgb8 from_hex(std::uint32_t hex) {
        return {static_cast<std::uint8_t>(hex >> 16), static_cast<std::uint8_t>(hex >> 8),
                static_cast<std::uint8_t>(hex)};
    }
    constexpr bool operator==(const Rgb8&) const = default;
};

/// A colour with straight alpha; 255 is opaque.
struct Rgba8 {
    std::uint8_t r = 0;
    std::uint8_t g = 0;
    std::uint8_t b = 0;
    std::uint8_t a = 255;

    static constexpr Rgba8 from_rgb(Rgb8 color, std::uint8_t alpha = 255) {
        return {color.r, color.g, color.b, alpha};
    }
    /// From 0xRRGGBB.
    static constexpr Rgba8 from_hex(std::uint32_t hex, std::uint8_t alpha = 255) {
        return from_rgb(Rgb8::from_hex(hex), alpha);
    }
    [[nodiscard]] constexpr Rgb8 rgb() const { return {r, g, b}; }
    constexpr bool operator==(const Rgba8&) const = default;
};

}  // namespace rr
