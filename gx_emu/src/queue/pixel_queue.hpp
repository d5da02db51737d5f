#pragma once

#include <array>
#include <cstdint>

#include "batch/tev_program.hpp"

namespace rr::gx {

/// Pixels of one draw, packed together from any of its triangles, on their way through the TEV. Each stage
/// goes over all of them before the next starts, in full vectors and with its settings in registers.
struct alignas(64) PixelQueue {
    static constexpr int capacity = 512;
    /// Past the pixels there is room for a last vector of any width. It also keeps rows from being a power of
    /// two apart, where they would crowd the same cache sets.
    static constexpr int row_size = capacity + 32;

    using Words = std::array<std::int32_t, row_size>;
    /// Where a vector has N words, each 2N values of a plane hold 2N pixels: the first N in the even places.
    using Plane = std::array<std::int16_t, row_size>;
    using Position = std::array<Words, 2>;  ///< s and t, in 128ths of a texel.

    // From the rasterizer.
    std::array<Words, max_channels> raster_colors;
    std::array<Position, no_coordinate + 1> positions;
    /// By texgen, floats: as Slopes::largest, and the steps of s and t in x, then in y.
    std::array<Words, max_texgens> largest_slopes;
    std::array<std::array<Words, 4>, max_texgens> slopes;
    Words depths;   ///< After the alpha test, negative where it failed.
    Words columns;  ///< Floats: each pixel's x.

    Words colors;  ///< The result.

    // For the sampler.
    Plane lods;
    Plane linear;  ///< All ones for the linear filter.
    Words spans;
    Words entries;
    std::array<Plane, 2> weights;
    Position tap;
    Position tap_step;
    std::array<Plane, 4> tap_colors;

    std::array<std::array<std::int16_t, 32>, Uniforms::count> uniforms;  ///< One vector of each.
    std::array<Plane, max_planes> planes;

    int count = 0;

    [[nodiscard]] std::int16_t* plane(Operand operand) {
        return planes[static_cast<int>(operand) - static_cast<int>(Operand::first_plane)].data();
    }
};

}  // namespace rr::gx
