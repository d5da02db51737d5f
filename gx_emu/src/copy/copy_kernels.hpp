#pragma once

#include <array>
#include <cstdint>

#include <retroraster/core/isa.hpp>

#include "pixel/efb.hpp"
#include "texture/texel_kernels.hpp"

namespace rr::gx {

/// For the row above, the row itself and the row below, in 64ths.
using RowWeights = std::array<int, 3>;

enum class EfbPlane : std::uint8_t {
    color,
    depth,
    depth_as_color,  ///< Red over green over blue, and opaque.
};

/// The steps of an EFB copy, on rows of colours that are padded_row() long.
struct CopyKernels {
    /// Rows `y` and `y + 1`, for an even `y`, of all the squares that columns `left` to `right - 1` are in.
    void (*read_pair)(const Efb& efb, EfbPlane plane, int left, int right, int y, std::uint32_t* upper,
                      std::uint32_t* lower);

    /// Alpha is that of the middle row.
    void (*blend_rows)(const RowWeights& weights, const std::array<const std::uint32_t*, 3>& rows, int width,
                       std::uint32_t* out);

    /// The means of 2x2 pixels, rounded down. `width` is that of `out`.
    void (*halve)(const std::uint32_t* upper, const std::uint32_t* lower, int width, std::uint32_t* out);

    /// Moves the intensity to red, and the alpha to alpha.
    void (*select)(GrayChannels gray, const std::uint32_t* in, int width, std::uint32_t* out);

    /// One word of Y, U, Y, V for each two pixels of Y, U, V. `in` starts one pixel early.
    void (*subsample)(const std::uint32_t* in, int pairs, std::uint32_t* out);

    static CopyKernels of(Isa isa);
};

}  // namespace rr::gx
