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
    static constexpr int columns = max_tile_side / 2;  ///< The most vectors across a tile.

    const Triangle* triangle;
    std::uint32_t place;   ///< Of the vector's first colour, in words from the start of the EFB.
    std::uint16_t cell;    ///< Within the tile: `row * columns + column`, in vectors.
    std::uint8_t pixels;  ///< A bit for each lane.
};

/// A thread's working memory.
struct TileScratch {
    /// Fragments that wait to be shaded, and the most that one triangle can add in one square.
    static constexpr int fragment_capacity = 8192;
    static constexpr int fragments_per_square = Efb::square_side * Efb::square_side / 4;

    /// Where the fragments of a draw begin.
    struct Run {
        const DrawState* state;
        Fragment* begin;
    };

    PixelQueue queue;
    /// Each lane's x for each column of vectors in the tile, and its y for each row.
    alignas(64) std::array<std::array<float, 8>, Fragment::columns> x;
    std::array<std::array<float, 8>, max_tile_side / 2> y;
    std::array<Fragment, fragment_capacity + fragments_per_square> fragments;
    std::array<Run, 256> runs;
    std::array<std::uint8_t, std::size_t{Fragment::columns} * max_tile_side / 2>
        taken;  ///< By cell, a bit for each lane.
};

struct RenderInput {
    const Batch& batch;
    std::span<const EfbFill> fills;  ///< They come before the draws.
    EfbFormat format;
    Efb& efb;
};

struct TileRenderer {
    /// Does the fills and draws, as far as they lie in one tile.
    void (*draw_tile)(const RenderInput& input, Point tile, TileScratch& scratch);
    /// Reads the bits of each colour in another format.
    void (*reinterpret)(Efb::Square& square, EfbFormat from, EfbFormat to);
};

TileRenderer tile_renderer_for(Isa isa);

}  // namespace rr::gx
