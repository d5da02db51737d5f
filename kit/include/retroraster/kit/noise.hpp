#pragma once

// Noise for procedural art, the same on every machine. Features are about one unit across. A coordinate
// that is not finite counts as 0.

#include <cstdint>

#include <retroraster/core/geometry.hpp>

namespace rr {

struct Noise {
    std::uint32_t seed = 0;
    /// The pattern repeats after this many units in x and y, so that a texture tiles. 0 means no repeat.
    Size period{};

    /// Smooth gradient noise from -1 to 1.
    [[nodiscard]] float smooth(float x, float y = 0) const;

    /// Layers of smooth(), each twice as fine and half as strong as the last; from -1 to 1.
    /// Throws Error unless `octaves` is from 1 to 16.
    [[nodiscard]] float fractal(float x, float y, int octaves) const;

    /// The same at a share of the period each way, such as a texture's u and v.
    [[nodiscard]] float tiled(float u, float v, int octaves) const;

    /// Where a point lies among scattered sites, one to a unit square.
    struct Cell {
        float nearest = 0;     ///< The distance to the nearest site.
        float second = 0;      ///< To the next one. The two are equal on the border between cells.
        std::uint32_t id = 0;  ///< Random bits that belong to the nearest site.
    };
    [[nodiscard]] Cell cell(float x, float y) const;
};

}  // namespace rr
