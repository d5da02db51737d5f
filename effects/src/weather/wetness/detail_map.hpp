#pragma once

#include <vector>

#include <retroraster/core/color.hpp>
#include <retroraster/core/image.hpp>
#include <retroraster/kit/space.hpp>

namespace rr::fx::weather {

/// Four channels of bytes that repeat, with mipmaps.
struct DetailMap {
    /// From 0 to 1. A slope is held as `0.5 + slope / 2`.
    using Painting = Image<glm::vec4>;

    int side_bits = 0;
    int levels = 0;
    int stride = 0;
    /// Each level ends with its first row and column again. Level n starts at the row
    /// `2 * side - (2 * side >> n) + n`.
    std::vector<Rgba8> texels;

    /// The first is a square whose side is a power of two, and each other is half as wide as the last.
    void add_level(const Painting& painting);
    /// With levels that are means of it.
    static DetailMap filtered(Painting painting, int levels);
};

}  // namespace rr::fx::weather
