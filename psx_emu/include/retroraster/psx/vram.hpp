#pragma once

// What VRAM holds, and how a primitive names a texture in it.

#include <cstdint>

#include <retroraster/core/bits.hpp>
#include <retroraster/core/color.hpp>
#include <retroraster/core/geometry.hpp>

namespace rr::psx {

/// VRAM is one image of 16-bit words. Frame buffers, textures and palettes all live in it.
inline constexpr Size vram_size{1024, 512};

/// A word of VRAM. As a colour: red in bits 0-4, green in 5-9, blue in 10-14, and the mask bit.
using Pixel = std::uint16_t;

/// In a frame buffer this bit can protect a pixel; in a texture it lets a texel blend.
inline constexpr Pixel mask_bit = 0x8000;

/// Drops the low three bits of each channel. Mind that as a texel the result 0, black, is transparent.
constexpr Pixel to_pixel(Rgb8 color) {
    return static_cast<Pixel>((color.r >> 3) | ((color.g >> 3) << 5) | ((color.b >> 3) << 10));
}

/// Widens each channel so that 31 becomes 255.
constexpr Rgb8 to_rgb(Pixel pixel) {
    const auto widen = [](std::uint32_t level) {
        return static_cast<std::uint8_t>((level << 3) | (level >> 2));
    };
    return {widen(field<0, 5>(pixel)), widen(field<5, 5>(pixel)), widen(field<10, 5>(pixel))};
}

/// A texel that shows `color`. Alpha below 64 is transparent; below 192 it gets the mask bit, so that it
/// blends in a blended primitive. Black always gets the mask bit, without which it would be transparent.
constexpr Pixel to_texel(Rgba8 color) {
    if (color.a < 64) {
        return 0;
    }
    const Pixel pixel = to_pixel(color.rgb());
    return color.a < 192 || pixel == 0 ? static_cast<Pixel>(pixel | mask_bit) : pixel;
}

/// Bits per texel. The first two index a palette, which the console calls a CLUT.
enum class TextureDepth : std::uint8_t { bits4, bits8, bits15 };

constexpr int texels_per_word(TextureDepth depth) {
    return 4 >> static_cast<int>(depth);
}

/// 16, 256, or 0 for direct colour.
constexpr int palette_size(TextureDepth depth) {
    return depth == TextureDepth::bits15 ? 0 : 16 << (4 * static_cast<int>(depth));
}

/// Pages start on this grid, in words.
inline constexpr Size page_grid{64, 256};
/// Palettes start at multiples of this many words in x.
inline constexpr int clut_grid = 16;
/// The fast clear works in columns of this many words.
inline constexpr int fill_grid = 16;

/// A texel within a page.
struct Uv {
    std::uint8_t u = 0;
    std::uint8_t v = 0;

    constexpr bool operator==(const Uv&) const = default;
};

/// The 256x256 texels that a primitive can reach, and their palette.
struct TexturePage {
    Point origin{};  ///< In VRAM, on the page grid.
    TextureDepth depth = TextureDepth::bits15;
    Point clut{};  ///< The palette's first word in VRAM, on the CLUT grid. Unused at 15 bits.

    constexpr bool operator==(const TexturePage&) const = default;
};

}  // namespace rr::psx
