#pragma once

// Primitives that wait to be drawn. Each carries all the state that it needs, so a tile can be drawn later,
// on any thread.

#include <array>
#include <cstdint>
#include <vector>

#include <retroraster/raster/edges.hpp>
#include <retroraster/raster/tile_bins.hpp>
#include <retroraster/unset_array.hpp>

#include "gpu/render/fine_corners.hpp"
#include "gpu/render/material.hpp"

namespace rr::psx {

/// Measured: triangles and lines whose corners are further apart than this are not drawn at all.
inline constexpr Size max_span{1023, 511};

/// Tiles are squares of this many pixels. One row of a tile is one cache line.
inline constexpr int tile_side = raster::strip_width;

/// The rows that interlaced drawing leaves alone.
enum class SkippedRows : std::uint8_t { none, even, odd };

/// The state that seldom changes between primitives. A pair has x in its low half and y in its high half.
struct Surroundings {
    raster::Bounds area;       ///< Nothing outside it is drawn.
    std::uint32_t offset = 0;  ///< The drawing offset, as a pair.
    TexelWindow window;
};

/// A primitive as the command decoder leaves it: little more than a copy of its words. It is the only thing
/// that goes from one core to another, so it is one cache line. Kernels load it by quarters.
struct alignas(64) Shape {
    using Words = std::array<std::uint32_t, 3>;

    /// GP0 vertex words for a triangle, or for a line, whose second end comes twice. The other forms have the
    /// pairs of the top left corner of their extent, and twice of the bottom right.
    Words position;
    Material material;
    Words color;            ///< GP0 colour words.
    std::uint32_t palette;  ///< Where its palette starts among the copies.
    /// GP0 texture coordinate words. A rectangle has one, and then the pair of steps, each 1 or -1, that it
    /// takes from there. A fine triangle has pairs, with fine_uv_bits.
    Words uv;
    std::uint32_t spare;
    Surroundings surroundings;
};

/// What some shapes come to.
struct Survey {
    Rect bounds;            ///< Around all that they draw.
    std::int64_t work = 0;  ///< A rough cost, in pixels.
    bool uses_depth = false;
    bool has_layers = false;  ///< Whether any reads the background.
};

class Batch {
public:
    static constexpr int capacity = 16384;
    static constexpr int chunk_size = raster::TileBins::chunk_size;

    struct Chunk {
        Rect tiles;  ///< The bins hold for these only.
        bool has_layers = false;
    };

    explicit Batch(Isa isa) : bins(vram_size, {tile_side, tile_side}, capacity, isa) {}

    [[nodiscard]] Shape* shapes() const { return reinterpret_cast<Shape*>(storage_.get()); }

    // What has been binned.
    int chunks = 0;
    Survey survey;
    std::array<Chunk, capacity / chunk_size> chunk_at;
    /// By group of the bins, a bit for each primitive that reads the background.
    std::array<std::uint64_t, capacity / raster::TileBins::Group::size> layers{};
    raster::TileBins bins;

    std::vector<FineCorners> fine_corners;  ///< By primitive. Empty until the first fine triangle.

private:
    struct alignas(Shape) Room {
        std::array<std::byte, sizeof(Shape)> bytes;
    };

    /// There is room past the last shape for the decoder to prefetch.
    UnsetArray<Room> storage_ = make_unset_array<Room>(capacity + 64);
};

}  // namespace rr::psx
