#pragma once

#include <array>
#include <cstdint>
#include <span>

#include <retroraster/core/isa.hpp>

#include "batch/batch.hpp"
#include "pipeline.hpp"
#include "pixel/efb.hpp"
#include "pixel/pixel_queue.hpp"

namespace rr::gx {

inline constexpr int max_tile_side = 128;

/// The pixels that one triangle has in one vector's worth of the EFB: one quad of 2x2, or two side by side.
struct Fragment {
    const Triangle* triangle;
    std::uint32_t place;  ///< Of the vector's first colour, in words from the start of the EFB.
    std::uint8_t column;  ///< Within the tile, in vectors.
    std::uint8_t row;
    std::uint8_t pixels;  ///< A bit for each lane.
};

/// A thread's working memory.
struct TileScratch {
    /// The most vectors along a side of a tile.
    static constexpr std::size_t most_across = max_tile_side / 2;
    /// How many fragments may wait to be shaded. One more triangle always fits.
    static constexpr std::size_t fragment_capacity = 8192;

    /// Where the fragments of a draw begin.
    struct Run {
        const DrawState* state;
        Fragment* begin;
    };

    PixelQueue queue;
    /// Each lane's x for each column of vectors in the tile, and its y for each row.
    alignas(64) std::array<std::array<float, 8>, most_across> x;
    std::array<std::array<float, 8>, most_across> y;
    /// A vector's `place` is the sum of its column's and its row's.
    std::array<std::uint32_t, most_across> column_places;
    std::array<std::uint32_t, most_across> row_places;
    std::array<Fragment, fragment_capacity + most_across * most_across> fragments;
    std::array<Run, 256> runs;
    std::array<std::array<std::uint8_t, most_across>, most_across>
        taken;  ///< By row and column, a bit for each lane.
};

struct RenderInput {
    const Batch& batch;
    std::span<const EfbFill> fills;  ///< They come before the draws.
    EfbFormat format;
    Efb& efb;
    /// The chunks to draw. Later ones may still be in the making.
    int first_chunk;
    int end_chunk;
};

struct TileRenderer {
    /// Does the fills and draws, as far as they lie in one tile.
    void (*draw_tile)(const RenderInput& input, Point tile, TileScratch& scratch);
    /// Reads the bits of each colour in another format.
    void (*reinterpret)(Efb::Square& square, EfbFormat from, EfbFormat to);
};

TileRenderer tile_renderer_for(Isa isa);

}  // namespace rr::gx
