#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include <retroraster/core/image.hpp>
#include <retroraster/kit/space.hpp>

namespace rr::fx::weather {

/// Four channels of bytes that repeat, with mipmaps. One load is a whole bilinear footprint.
struct DetailMap {
    /// From 0 to 1. A slope is held as `0.5 + slope / 2`.
    using Painting = Image<glm::vec4>;
    /// For each channel, the four corners as in atmos::ByteMap.
    struct alignas(16) Cell {
        std::array<std::uint32_t, 4> channels;
    };

    int side_bits = 0;
    int levels = 0;
    /// Level n starts `2 * area - (2 * area >> n)` in.
    std::vector<Cell> cells;

    /// The first is a square whose side is a power of two, and each other is half as wide as the last.
    void add_level(const Painting& painting);
    /// With levels that are means of it.
    static DetailMap filtered(Painting painting, int levels);
};

}  // namespace rr::fx::weather
