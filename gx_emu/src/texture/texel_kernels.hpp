#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include <retroraster/core/isa.hpp>
#include <retroraster/gx/texture_format.hpp>

#include "batch/texels.hpp"
#include "texture/rows.hpp"

namespace rr::gx {

/// How a channel loses its low bits. EFB copies truncate.
enum class Rounding : std::uint8_t { truncate, nearest };

/// A channel made from a colour: `(r * red + g * green + b * blue + offset) / 256`, from 0 to 255.
struct ChannelMix {
    int red = 0;
    int green = 0;
    int blue = 0;
    int offset = 0;
};
/// The new red, green and blue.
using ColorMix = std::array<ChannelMix, 3>;

/// The channels, from 0 for red, that become a gray texel's.
struct GrayChannels {
    int intensity = 0;
    int alpha = 3;
};

/// Two rows of a level, and the two above and below them. Texels beyond its edges are zero, and two of those
/// come before each row.
using MipmapRows = std::array<const std::uint32_t*, 6>;

/// The steps between colours, codes, tiles and Texels. Rows of words are padded_row() long, and `out` may be
/// `in`.
struct TexelKernels {
    /// Keeps alpha.
    void (*mix)(const ColorMix& mix, const std::uint32_t* in, int width, std::uint32_t* out);

    /// Colours to codes and back, for formats up to rgba8. Intensity is taken from red.
    void (*pack)(TextureFormat format, Rounding rounding, const std::uint32_t* in, int width,
                 std::uint32_t* out);
    void (*unpack)(TextureFormat format, const std::uint32_t* in, int width, std::uint32_t* out);

    /// Codes to and from line `line` of a row of tiles, for all formats but CMPR. They do whole tiles.
    void (*tile)(TextureFormat format, const std::uint32_t* codes, int width, int line, std::byte* tiles);
    void (*untile)(TextureFormat format, const std::byte* tiles, int width, int line, std::uint32_t* codes);

    /// Writes row `y` of a level, and nothing past it, from a row of colours and the one below.
    void (*interleave)(const std::uint32_t* upper, const std::uint32_t* lower, GrayChannels gray,
                       Texels& texels, int level, int y);

    /// A row of the next mipmap, `width` long. Each texel is the mean of `count`, which is 2 or 4.
    void (*shrink)(const MipmapRows& rows, int width, int count, bool alpha_is_opacity, std::uint32_t* out);

    static TexelKernels of(Isa isa);
};

/// The texture format whose codes a palette holds.
constexpr TextureFormat entry_format(PaletteFormat format) {
    return static_cast<TextureFormat>(static_cast<int>(TextureFormat::ia8) + static_cast<int>(format));
}

/// The format of a texel's colour, which is the palette's if there is one.
constexpr TextureFormat color_format(const TextureData& data) {
    return palette_capacity(data.layout.format) > 0 ? entry_format(data.palette.format) : data.layout.format;
}

constexpr bool is_gray(TextureFormat color_format) {
    return color_format <= TextureFormat::ia8;
}

}  // namespace rr::gx
