#pragma once

// What the rasterizer knows of a primitive: it covers the pixels of a rectangle that are inside up to three
// half-planes. A triangle has three, a line one pixel wide two, a sprite none.

#include <array>
#include <cstdint>

#include <retroraster/core/geometry.hpp>

namespace rr::raster {

/// Coverage is worked out for strips of this many columns, one bit to a pixel.
inline constexpr int strip_width = 32;

/// Coverage is exact while a triangle spans at most this many sub-pixel units in x and in y.
inline constexpr int max_extent = 1 << 17;
/// It must also span at most this many pixels, so that its area and edge functions fit 32 bits.
inline constexpr int max_pixel_extent = 1 << 13;

/// Pixel (x, y) is inside edge i if `per_x[i] * x + per_y[i] * y + offset[i] >= 0`, in 32-bit arithmetic that
/// wraps. An edge of zeros holds every pixel. The fourth is always such; it only fills a vector.
struct alignas(16) Edges {
    std::array<std::int32_t, 4> per_x{};
    std::array<std::int32_t, 4> per_y{};
    std::array<std::int32_t, 4> offset{};
};

/// A Rect in 8 bytes.
struct Bounds {
    std::int16_t left = 0;
    std::int16_t top = 0;
    std::int16_t right = 0;
    std::int16_t bottom = 0;

    static constexpr Bounds of(const Rect& rect) {
        return {static_cast<std::int16_t>(rect.left), static_cast<std::int16_t>(rect.top),
                static_cast<std::int16_t>(rect.right), static_cast<std::int16_t>(rect.bottom)};
    }
    [[nodiscard]] constexpr Rect rect() const { return {left, top, right, bottom}; }
};

/// Where a back end's vertices can lie, and where in a pixel it asks whether a triangle is there.
struct SampleGrid {
    int subpixel_bits = 0;  ///< Fraction bits of a vertex position.
    int sample_offset = 0;  ///< From the pixel's top left corner, in sub-pixel units, in x and in y.
};

}  // namespace rr::raster
