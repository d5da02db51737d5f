#pragma once

// The rasterizer's vector code behind ordinary functions, so that tests can call it on any instruction set.

#include <array>
#include <cstdint>

#include <retroraster/core/isa.hpp>
#include <retroraster/raster/edges.hpp>

namespace rr::test {

/// Like the GameCube's: sixteenths of a pixel, sampled off centre.
inline constexpr raster::SampleGrid fine_grid{.subpixel_bits = 4, .sample_offset = 9};

struct RasterTriangle {
    std::array<Point, 3> corners;

    // What setup finds.
    raster::Edges edges{};
    std::int64_t double_area = 0;  ///< In square sub-pixel units.
    bool counterclockwise = false;
    bool degenerate = false;
};

/// As many as the widest vector holds.
using RasterTriangles = std::array<RasterTriangle, 16>;

/// A word of coverage for each row of a square.
using Square = std::array<std::uint32_t, raster::strip_width>;

struct RasterKernels {
    void (*set_up_on_pixels)(RasterTriangles& triangles);
    void (*set_up_on_fine_grid)(RasterTriangles& triangles);
    /// Returns what the quick test says: whether the edges miss the square.
    bool (*cover_edges)(const raster::Edges& edges, Point origin, Square& square);
    void (*cover_rect)(const Rect& rect, Point origin, Square& square);
};

RasterKernels raster_kernels(Isa isa);

}  // namespace rr::test
