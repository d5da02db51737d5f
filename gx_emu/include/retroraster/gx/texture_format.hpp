#pragma once

// Textures as the console keeps them in memory: big-endian tiles in reading order, one level after another.

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <retroraster/core/color.hpp>
#include <retroraster/core/geometry.hpp>
#include <retroraster/core/image.hpp>

namespace rr::gx {

/// With the hardware's numbers.
enum class TextureFormat : std::uint8_t {
    i4 = 0,  ///< Intensity, which is the alpha too.
    i8 = 1,
    ia4 = 2,  ///< Intensity and alpha.
    ia8 = 3,
    rgb565 = 4,
    rgb5a3 = 5,  ///< Each texel is opaque with 5 bits a channel, or has 4 bits a channel and 3 of alpha.
    rgba8 = 6,
    c4 = 8,  ///< Indices into a palette.
    c8 = 9,
    c14x2 = 10,
    cmpr = 14,  ///< Blocks of 4x4 texels with two colours and their blends, and alpha of one bit.
};

/// The format of a palette's 16-bit entries, with the hardware's numbers.
enum class PaletteFormat : std::uint8_t { ia8, rgb565, rgb5a3 };

/// In texels. The hardware, and so a recording, stops at 1024.
inline constexpr int max_texture_side = 4096;

/// Whether the number is that of an enumerator.
constexpr bool is_valid(TextureFormat format) {
    using enum TextureFormat;
    return format <= rgba8 || (format >= c4 && format <= c14x2) || format == cmpr;
}

constexpr int bits_per_texel(TextureFormat format) {
    using enum TextureFormat;
    if (format == i4 || format == c4 || format == cmpr) {
        return 4;
    }
    if (format == i8 || format == ia4 || format == c8) {
        return 8;
    }
    return format == rgba8 ? 32 : 16;
}

/// How many palette entries the format can index; 0 if it has no palette.
constexpr int palette_capacity(TextureFormat format) {
    using enum TextureFormat;
    return format >= c4 && format <= c14x2 ? 1 << std::min(bits_per_texel(format), 14) : 0;
}

/// In texels. An image that ends inside a tile is padded to whole ones.
constexpr Size tile_size(TextureFormat format) {
    const int bits = bits_per_texel(format);
    return {bits <= 8 ? 8 : 4, bits == 4 ? 8 : 4};
}

/// The bytes of one row of tiles.
constexpr std::size_t tile_row_bytes(TextureFormat format, int width) {
    const Size tile = tile_size(format);
    return Size{(width + tile.width - 1) / tile.width, bits_per_texel(format)}.area() * tile.area() / 8;
}

/// The bytes of one image.
constexpr std::size_t encoded_size(TextureFormat format, Size size) {
    const int tile_height = tile_size(format).height;
    return tile_row_bytes(format, size.width) * ((size.height + tile_height - 1) / tile_height);
}

/// The levels of a mipmap chain that goes down to 1x1.
constexpr int full_level_count(Size size) {
    return static_cast<int>(std::bit_width(static_cast<unsigned>(std::max(size.width, size.height))));
}

/// The shape of a texture in memory.
struct TextureLayout {
    Size size;  ///< Each side is from 1 to max_texture_side.
    TextureFormat format = TextureFormat::rgba8;
    int levels = 1;  ///< From 1 to full_level_count().

    /// Halving rounds down, and stops at 1.
    [[nodiscard]] constexpr Size level_size(int level) const {
        return {std::max(size.width >> level, 1), std::max(size.height >> level, 1)};
    }
    /// Where a level's bytes start.
    [[nodiscard]] constexpr std::size_t level_offset(int level) const {
        std::size_t offset = 0;
        for (int larger = 0; larger < level; ++larger) {
            offset += encoded_size(format, level_size(larger));
        }
        return offset;
    }
    /// The bytes of all levels.
    [[nodiscard]] constexpr std::size_t byte_count() const { return level_offset(levels); }

    constexpr bool operator==(const TextureLayout&) const = default;
};

/// A palette in the caller's memory. An index past its end reads transparent black.
struct PaletteData {
    std::span<const std::byte> bytes{};  ///< Two to an entry. Those past palette_capacity() are ignored.
    PaletteFormat format = PaletteFormat::rgb5a3;
};

/// An encoded texture in the caller's memory.
struct TextureData {
    TextureLayout layout;
    std::span<const std::byte> bytes{};  ///< Those past the layout's byte_count() are ignored.
    PaletteData palette{};               ///< Only for the formats that have one.
};

/// An encoded texture that owns its bytes.
struct EncodedTexture {
    TextureLayout layout;
    std::vector<std::byte> bytes{};
    std::vector<std::byte> palette{};
    PaletteFormat palette_format = PaletteFormat::rgb5a3;

    [[nodiscard]] TextureData data() const { return {layout, bytes, {palette, palette_format}}; }
    bool operator==(const EncodedTexture&) const = default;
};

/// How an image becomes a texture.
struct TextureEncoding {
    TextureFormat format = TextureFormat::rgba8;
    PaletteFormat palette_format = PaletteFormat::rgb5a3;
    bool mipmaps = false;  ///< Make every level down to 1x1.
    /// The colours of texels count only as far as they are opaque, which keeps dark fringes out of mipmaps
    /// and spends no palette on what is hidden. Turn it off if alpha holds other data.
    bool alpha_is_opacity = true;
};

/// Rounds to the nearest colours of the format, choosing a palette if it has one. Intensity is luma over the
/// full range, so greys keep their value. In CMPR, alpha below 128 is transparent. Throws Error on a size or
/// format out of range.
EncodedTexture encode_texture(ImageView<const Rgba8> image, const TextureEncoding& encoding = {});

/// One level, as the sampler reads it. Throws Error if the data is malformed or lacks the level.
Image<Rgba8> decode_texture(const TextureData& data, int level = 0);

}  // namespace rr::gx
