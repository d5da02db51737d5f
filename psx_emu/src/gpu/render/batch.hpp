#pragma once

// Primitives that wait to be drawn. Each carries all the state that it needs, so a tile can be drawn later,
// on any thread.

#include <array>
#include <cstdint>
#include <vector>

#include <retroraster/raster/edges.hpp>
#include <retroraster/raster/tile_bins.hpp>

#include "gpu/render/fine_corners.hpp"
#include "gpu/render/material.hpp"

namespace rr::psx {

struct Primitive {
    raster::Bounds bounds;  ///< Already clipped.
    Material material;
    std::uint32_t palette = 0;  ///< Where its palette starts among the batch's.
};

/// A colour channel or texture coordinate at pixel (x, y) of the target is `per_x * x + per_y * y + offset`,
/// with 16 fraction bits, in 32-bit arithmetic that wraps. The hardware has 12, so the lowest four stay zero.
struct Plane {
    static constexpr int fraction_bits = 16;
    static constexpr int hardware_fraction_bits = 12;

    std::int32_t per_x = 0;
    std::int32_t per_y = 0;
    std::int32_t offset = 0;
};

struct alignas(64) Planes {
    std::array<Plane, 3> color;  ///< Only their offsets matter unless the colour is gouraud.
    std::array<Plane, 2> uv;
    std::int32_t spare = 0;  ///< Setup stores whole vectors.
};

/// Triangles as the command decoder leaves them, laid out for setup to take one to a lane.
struct alignas(64) TriangleGroup {
    static constexpr int size = 16;
    template <typename T>
    using Column = std::array<T, size>;

    std::array<Column<std::uint32_t>, 3> position;  ///< Signed 16-bit x and y in the target.
    std::array<Column<std::uint32_t>, 3> color;     ///< GP0 colour words.
    std::array<Column<std::uint32_t>, 3> uv;        ///< GP0 texture coordinate words.
    Column<std::uint32_t> primitive;                ///< Which primitive of the batch each one is.
};

/// The same for fine triangles, in the formats of FineCorners.
struct alignas(64) FineGroup {
    using Column = TriangleGroup::Column<std::uint32_t>;

    std::array<Column, 3> x;
    std::array<Column, 3> y;
    std::array<Column, 3> color;
    std::array<Column, 3> uv;
    Column primitive;
};

/// Measured: triangles and lines whose corners are further apart than this are not drawn at all.
inline constexpr Size max_span{1023, 511};

/// Tiles are squares of this many pixels. One row of a tile is one cache line.
inline constexpr int tile_side = raster::strip_width;

/// The rows that interlaced drawing leaves alone.
enum class SkippedRows : std::uint8_t { none, even, odd };

struct Batch {
    static constexpr int capacity = 16384;
    /// How many primitives ahead of those being written memory is fetched.
    static constexpr int lookahead = 32;

    explicit Batch(Isa isa) : bins(vram_size, {tile_side, tile_side}, capacity, isa) {}

    int count = 0;
    int triangle_count = 0;
    int fine_count = 0;
    bool uses_depth = false;
    SkippedRows skipped_rows = SkippedRows::none;

    // By primitive. The entry at `capacity` takes what setup writes for lanes with no triangle.
    std::vector<Primitive> primitives = std::vector<Primitive>(capacity + lookahead);
    std::vector<raster::Edges> edges = std::vector<raster::Edges>(capacity + lookahead);
    std::vector<Planes> planes = std::vector<Planes>(capacity + lookahead);

    std::vector<TriangleGroup> triangles =
        std::vector<TriangleGroup>((capacity + lookahead) / TriangleGroup::size);
    raster::TileBins bins;

    // Empty until the first fine triangle.
    std::vector<FineCorners> fine_corners;  ///< By primitive.
    std::vector<FineGroup> fine_triangles;
};

}  // namespace rr::psx
