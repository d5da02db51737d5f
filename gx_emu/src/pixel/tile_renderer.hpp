#pragma once

#include <array>
#include <cstdint>
#include <span>

#include <retroraster/core/isa.hpp>

#include "batch/batch.hpp"
#include "pixel/efb.hpp"
#include "queue/pixel_queue.hpp"

namespace rr::gx {

inline constexpr int max_tile_side = 128;

/// The pixels that one triangle has in one vector's worth of the EFB: one quad of 2x2, or two side by side.
/// It is one word, so that fragments are made and sifted a vector at a time.
struct Fragment {
    std::uint8_t pixels;  ///< A bit for each lane.
    std::uint8_t column;  ///< Within the tile, in vectors.
    std::uint8_t row;
    std::uint8_t triangle;  ///< Among those of its run.
};

/// Fragments in order, and the triangles that they name.
struct Fragments {
    std::span<Fragment> list;
    const Triangle* const* triangles;
};

/// Where a tile's vectors are, on the screen and in the EFB.
struct TileMap {
    /// The most vectors along a side of a tile.
    static constexpr std::size_t most_across = max_tile_side / 2;

    /// Each lane's x for each column of vectors, and its y for each row.
    alignas(64) std::array<std::array<float, 8>, most_across> x;
    std::array<std::array<float, 8>, most_across> y;
    std::array<std::int32_t*, most_across> row_colors;
    std::array<std::uint32_t, most_across> column_words;  ///< From the row's start.

    [[nodiscard]] std::int32_t* colors(const Fragment& at) const {
        return row_colors[at.row] + column_words[at.column];
    }
    [[nodiscard]] std::int32_t* depths(const Fragment& at) const {
        return colors(at) + offsetof(Efb::Square, depths) / sizeof(std::int32_t);
    }
};

/// Coverage that is not yet fragments. A strip is as wide as a square, and has a row for each lane of a
/// vector.
struct Strips {
    /// So many are worth turning into fragments.
    static constexpr std::size_t enough = 24;
    static constexpr std::size_t most_fragments_each = 32;
    /// One more triangle always fits, even in strips of four rows.
    static constexpr std::size_t room = enough + max_tile_side / Efb::square_side * max_tile_side / 4;

    alignas(32) std::array<std::array<std::uint32_t, 8>, room> rows;
    std::array<std::int32_t, room> firsts;  ///< An empty fragment at the top left of each.
};

/// A thread's working memory.
struct TileScratch {
    /// How many fragments, and how many triangles, may wait to be shaded.
    static constexpr std::size_t capacity = 8192;
    /// The waiting strips and one more triangle always fit, and a vector may be written at the end.
    static constexpr std::size_t fragment_room = capacity + Strips::enough * Strips::most_fragments_each +
                                                 TileMap::most_across * TileMap::most_across + 16;
    static constexpr std::size_t triangles_per_run = 256;

    /// Where some waiting fragments of one state begin.
    struct Run {
        const DrawState* state;
        Fragment* begin;
        const Triangle** triangles;
    };

    PixelQueue queue;
    TileMap map;
    Strips strips;
    std::array<Fragment, fragment_room> fragments;
    std::array<Fragment, fragment_room> set_aside;
    std::array<const Triangle*, capacity + triangles_per_run> triangles;
    std::array<Run, 256> runs;
    /// By row and column, a bit for each lane.
    using Taken = std::array<std::array<std::uint8_t, TileMap::most_across>, TileMap::most_across>;
    Taken taken;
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
