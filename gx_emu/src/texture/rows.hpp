#pragma once

// Textures are decoded, encoded and copied a row at a time, with one 32-bit word to a texel: either an Rgba8
// as a little-endian word, or the texel's code in its format.

#include <bit>
#include <cstddef>
#include <cstdint>

#include <retroraster/core/color.hpp>

namespace rr::gx {

static_assert(std::endian::native == std::endian::little);

/// The words that a row of `width` texels takes. Kernels work in whole vectors and tiles, so they read and
/// write past its end.
constexpr std::size_t padded_row(int width) {
    return static_cast<std::size_t>((width + 31) & ~31) + 32;
}

constexpr std::uint32_t to_word(Rgba8 color) {
    return std::bit_cast<std::uint32_t>(color);
}
constexpr Rgba8 to_color(std::uint32_t word) {
    return std::bit_cast<Rgba8>(word);
}

}  // namespace rr::gx
