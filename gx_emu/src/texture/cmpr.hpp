#pragma once

// CMPR. A tile of 8x8 texels is four blocks of 4x4 in reading order. A block is two RGB565 end colours, and
// then a byte to a row with two bits to a texel, the leftmost on top.

#include <array>
#include <cstddef>
#include <cstdint>

#include <retroraster/core/color.hpp>
#include <retroraster/core/image.hpp>

namespace rr::gx {

inline constexpr int cmpr_block_side = 4;

/// Decodes the four rows from `y` on, which is a multiple of 4. Rows of `colors` are `pitch` words apart, and
/// padded.
void decode_cmpr_rows(const std::byte* level, int width, int y, std::uint32_t* colors, std::size_t pitch);

/// Writes all the tiles of one level. Alpha below 128 is transparent.
void encode_cmpr(ImageView<const Rgba8> image, std::byte* level);

}  // namespace rr::gx
