#pragma once

// The grid of rays on which fog and air are worked out. They vary slowly across the screen, so pixels
// interpolate between columns, each at its own depth.

#include <vector>

#include <retroraster/core/geometry.hpp>

#include "atmosphere/common/batch.hpp"

namespace rr::fx::atmos {

/// Column (i, j) is the ray through the frame position (i, j) * spacing, a corner of four pixels. The last of
/// each row and column lies on or past the frame's edge.
struct Columns {
    Size count;
    int spacing = 8;  ///< Pixels: a power of two from 4 to 64.
    int stride = 0;   ///< Entries to a row of the arrays: count.width, rounded up to whole vectors.
    /// Directions, of length 1. The padding repeats the row's last.
    std::vector<float> x, y, z;
    /// Metres to the farthest and the nearest surface among the pixels that read each column: the depth, made
    /// smaller and dilated. `endless` for the sky.
    std::vector<float> farthest, nearest;
};

/// What lies between the start of a column and one distance along it.
struct alignas(16) AirCell {
    float red = 0;
    float green = 0;
    float blue = 0;
    float transmittance = 1;
};

/// Running totals along every column. Slice k lies at `start + scale * (growth^k - 1)` metres, so slice 0
/// holds nothing. A column is filled at least to the first slice past its farthest surface, and cells past
/// that are finite.
struct AirVolume {
    float start = 0;
    float scale = 1;
    float growth = 2;
    int slices = 0;  ///< 0 if the volume is empty, and then nothing else counts.
    int stride = 0;
    std::vector<AirCell> cells;

    [[nodiscard]] std::size_t locate(int column, int row, int slice) const {
        return (static_cast<std::size_t>(row) * slices + slice) * stride + column;
    }
};

}  // namespace rr::fx::atmos
