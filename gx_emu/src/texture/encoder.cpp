#include "texture/encoder.hpp"

#include <algorithm>

#include "texture/cmpr.hpp"
#include "texture/validate.hpp"

namespace rr::gx {
namespace {

/// BT.601's weights, over the full range.
constexpr ChannelMix luma{77, 150, 29, 128};

/// Mipmaps get only the palette entries that the first level can spare.
constexpr double mipmap_weight = 1e-12;

/// The console loads a palette 16 entries at a time.
constexpr std::size_t palette_line_bytes = 32;

bool keeps_alpha(TextureFormat format) {
    return format != TextureFormat::i4 && format != TextureFormat::i8 && format != TextureFormat::rgb565;
}

}  // namespace

void TextureEncoder::halve(ImageView<const Rgba8> image, bool alpha_is_opacity, ImageView<Rgba8> half) {
    constexpr int kept = MipmapRows{}.size();
    constexpr int margin = 2;
    const std::size_t pitch = margin + padded_row(image.width());
    recent_rows_.assign(kept * pitch, 0);
    const auto row_at = [&](int y) { return &recent_rows_[(y + kept) % kept * pitch + margin]; };
    const int count = std::min(image.width(), 2) * std::min(image.height(), 2);
    for (int y = 0, loaded = 0; y < half.height(); ++y) {
        for (; loaded < 2 * y + 4; ++loaded) {
            if (loaded < image.height()) {
                std::ranges::transform(image.row(loaded), row_at(loaded),
                                       [](Rgba8 color) { return to_word(color); });
            } else {
                std::fill_n(row_at(loaded), image.width(), 0);
            }
        }
        MipmapRows rows;
        for (int i = 0; i < kept; ++i) {
            rows[i] = row_at(2 * y - margin + i);
        }
        kernels_.shrink(rows, half.width(), count, alpha_is_opacity, colors_.data());
        std::transform(colors_.begin(), colors_.begin() + half.width(), half.row(y).begin(),
                       [](std::uint32_t word) { return to_color(word); });
    }
}

void TextureEncoder::make_levels(ImageView<const Rgba8> image, const TextureLayout& layout,
                                 bool alpha_is_opacity) {
    // Each level has at most half the texels of the one before.
    mipmaps_.resize(layout.levels > 1 ? 2 * layout.level_size(1).area() : 0);
    levels_.assign(1, image);
    Rgba8* unused = mipmaps_.data();
    for (int level = 1; level < layout.levels; ++level) {
        const ImageView<Rgba8> half(unused, layout.level_size(level));
        halve(levels_.back(), alpha_is_opacity, half);
        levels_.emplace_back(half);
        unused += half.size().area();
    }
}

/// Sets `colors_` and `codes_`.
void TextureEncoder::pack_row(std::span<const Rgba8> colors, TextureFormat format) {
    const int width = static_cast<int>(colors.size());
    std::ranges::transform(colors, colors_.begin(), [](Rgba8 color) { return to_word(color); });
    if (is_gray(format)) {
        kernels_.mix({luma, luma, luma}, colors_.data(), width, colors_.data());
    }
    kernels_.pack(format, Rounding::nearest, colors_.data(), width, codes_.data());
}

void TextureEncoder::choose_palette(bool alpha_is_opacity, EncodedTexture& result) {
    const TextureFormat format = color_format(result.data());
    quantizer_.start(format, alpha_is_opacity);
    double weight = 1;
    for (const ImageView<const Rgba8>& level : levels_) {
        for (int y = 0; y < level.height(); ++y) {
            pack_row(level.row(y), format);
            quantizer_.add(std::span(codes_).first(level.width()), weight);
        }
        weight = mipmap_weight;
    }
    for (const std::uint32_t code : quantizer_.choose(palette_capacity(result.layout.format))) {
        result.palette.push_back(static_cast<std::byte>(code >> 8));
        result.palette.push_back(static_cast<std::byte>(code));
    }
    result.palette.resize((result.palette.size() + palette_line_bytes - 1) & ~(palette_line_bytes - 1));
}

/// `fill_row(y)` puts a row's codes in `codes_`. Tiles are padded with zeros.
template <typename FillRow>
void TextureEncoder::tile_level(TextureFormat format, Size size, std::byte* bytes, const FillRow& fill_row) {
    const Size tile = tile_size(format);
    for (int y = 0; y < size.height || y % tile.height != 0; ++y) {
        if (y < size.height) {
            fill_row(y);
        }
        std::fill(&codes_[y < size.height ? size.width : 0], &codes_[size.width + tile.width], 0);
        kernels_.tile(format, codes_.data(), size.width, y % tile.height,
                      bytes + y / tile.height * tile_row_bytes(format, size.width));
    }
}

void TextureEncoder::encode(ImageView<const Rgba8> image, const TextureEncoding& encoding,
                            EncodedTexture& result) {
    const TextureFormat format = encoding.format;
    result.layout = {image.size(), format, encoding.mipmaps ? full_level_count(image.size()) : 1};
    result.bytes.resize(result.layout.byte_count());
    result.palette.clear();
    result.palette_format = encoding.palette_format;
    colors_.resize(padded_row(image.width()));
    codes_.resize(colors_.size());

    const bool alpha_is_opacity = encoding.alpha_is_opacity && keeps_alpha(color_format(result.data()));
    make_levels(image, result.layout, alpha_is_opacity);
    const bool indexed = palette_capacity(format) > 0;
    if (indexed) {
        choose_palette(alpha_is_opacity, result);
    }
    std::byte* bytes = result.bytes.data();
    for (const ImageView<const Rgba8>& level : levels_) {
        if (format == TextureFormat::cmpr) {
            encode_cmpr(level, bytes);
        } else {
            tile_level(format, level.size(), bytes, [&](int y) {
                pack_row(level.row(y), color_format(result.data()));
                for (int x = 0; indexed && x < level.width(); ++x) {
                    codes_[x] = quantizer_.index_of(codes_[x], colors_[x]);
                }
            });
        }
        bytes += encoded_size(format, level.size());
    }
}

void TextureEncoder::encode(const Texels& texels, EncodedTexture& result) {
    const TextureLayout& layout = result.layout;
    result.bytes.resize(layout.byte_count());
    codes_.resize(padded_row(layout.size.width));
    tile_level(layout.format, layout.size, result.bytes.data(), [&](int y) {
        const std::uint8_t* entry = texels.data() + static_cast<std::size_t>(y) * texels.pitch();
        for (int x = 0; x < layout.size.width; ++x, entry += texels.entry_bytes()) {
            codes_[x] = to_word(texels.color_at(entry));
        }
        kernels_.pack(layout.format, Rounding::truncate, codes_.data(), layout.size.width, codes_.data());
    });
}

EncodedTexture encode_texture(ImageView<const Rgba8> image, const TextureEncoding& encoding) {
    validate(image, encoding);
    EncodedTexture result;
    TextureEncoder().encode(image, encoding, result);
    return result;
}

}  // namespace rr::gx
