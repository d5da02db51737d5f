#include "texture/decoder.hpp"

#include <algorithm>

#include <retroraster/fail.hpp>

#include "texture/cmpr.hpp"
#include "texture/validate.hpp"

namespace rr::gx {
namespace {

/// Two rows of CMPR blocks, so that the row above is still there.
constexpr int recent_row_count = 2 * cmpr_block_side;

}  // namespace

void TextureDecoder::prepare(const TextureData& data) {
    first_row_.resize(padded_row(data.layout.size.width));
    recent_rows_.resize(recent_row_count * first_row_.size());
    if (const int capacity = palette_capacity(data.layout.format); capacity > 0) {
        const auto bytes = data.palette.bytes;
        const int count = static_cast<int>(std::min<std::size_t>(bytes.size() / 2, capacity));
        palette_.resize(padded_row(capacity));
        for (int i = 0; i < count; ++i) {
            palette_[i] =
                std::to_integer<unsigned>(bytes[2 * i]) << 8 | std::to_integer<unsigned>(bytes[2 * i + 1]);
        }
        kernels_.unpack(entry_format(data.palette.format), palette_.data(), count, palette_.data());
        std::fill(palette_.begin() + count, palette_.end(), 0);
    }
}

void TextureDecoder::decode_row(TextureFormat format, const std::byte* level, int width, int y,
                                std::uint32_t* row) const {
    const int tile_height = tile_size(format).height;
    kernels_.untile(format, level + y / tile_height * tile_row_bytes(format, width), width, y % tile_height,
                    row);
    if (const int capacity = palette_capacity(format); capacity > 0) {
        for (std::uint32_t& texel : std::span(row, width)) {
            texel = palette_[texel & (capacity - 1)];
        }
    } else if (format != TextureFormat::rgba8) {
        kernels_.unpack(format, row, width, row);
    }
}

/// Calls `visit(y, colors)` from the top down. A row lasts until the next one has been visited.
template <typename Visit>
void TextureDecoder::for_each_row(const TextureData& data, int level, const Visit& visit) {
    const std::byte* bytes = &data.bytes[data.layout.level_offset(level)];
    const auto [width, height] = data.layout.level_size(level);
    const std::size_t pitch = padded_row(width);
    for (int y = 0; y < height; ++y) {
        std::uint32_t* row = &recent_rows_[y % recent_row_count * pitch];
        if (data.layout.format != TextureFormat::cmpr) {
            decode_row(data.layout.format, bytes, width, y, row);
        } else if (y % cmpr_block_side == 0) {
            decode_cmpr_rows(bytes, width, y, row, pitch);
        }
        visit(y, row);
    }
}

void TextureDecoder::decode(const TextureData& data, Texels& texels) {
    prepare(data);
    for (int level = 0; level < texels.levels(); ++level) {
        // Memory halves an odd side downwards and the sampler upwards. The edge repeats to make up for it.
        const Size stored = data.layout.level_size(level);
        const Size sampled = texels.level_size(level);
        const std::uint32_t* above = nullptr;
        for_each_row(data, level, [&](int y, std::uint32_t* row) {
            row[stored.width] = row[stored.width - 1];
            if (y == 0) {
                std::copy_n(row, sampled.width, first_row_.begin());
            } else {
                kernels_.interleave(above, row, {}, texels, level, y - 1);
            }
            above = row;
        });
        if (sampled.height > stored.height) {
            kernels_.interleave(above, above, {}, texels, level, stored.height - 1);
        }
        kernels_.interleave(above, first_row_.data(), {}, texels, level, sampled.height - 1);
    }
}

void TextureDecoder::decode(const TextureData& data, int level, ImageView<Rgba8> image) {
    prepare(data);
    for_each_row(data, level, [&](int y, const std::uint32_t* row) {
        std::transform(row, row + image.width(), image.row(y).begin(), to_color);
    });
}

Image<Rgba8> decode_texture(const TextureData& data, int level) {
    validate(data);
    if (level < 0 || level >= data.layout.levels) {
        fail("the level to decode is {}; make it from 0 to {}", level, data.layout.levels - 1);
    }
    Image<Rgba8> image(data.layout.level_size(level));
    TextureDecoder().decode(data, level, image);
    return image;
}

}  // namespace rr::gx
