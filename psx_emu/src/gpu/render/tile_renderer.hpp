#pragma once

#include <array>
#include <cstdint>

#include <retroraster/core/isa.hpp>

#include "gpu/render/batch.hpp"

namespace rr::psx {

/// Some pixels of a tile, by blocks of 8x2 in reading order. A block's low byte is its upper row.
struct alignas(64) BlockMasks {
    static constexpr int blocks_across = tile_side / 8;
    static constexpr int count = blocks_across * tile_side / 2;

    std::array<std::uint16_t, count> masks;
};

/// The pixels of one primitive in one tile.
struct Fragment {
    BlockMasks pixels;  ///< Meaningful only for the blocks in `blocks`.
    std::uint64_t blocks;
    int primitive;
};

/// A thread's working memory.
struct TileScratch {
    std::array<Fragment, 256> postponed;
};

/// What a batch that has been set up is drawn from, and into.
struct RenderInput {
    const Batch& batch;
    const Pixel* palettes;
    Pixel* vram;
    Rect bounds;  ///< Around every primitive.
};

struct TileRenderer {
    /// Draws the part of every primitive that lies in one tile. None may sample what any of them writes.
    void (*draw_tile)(const RenderInput& input, Point tile, TileScratch& scratch);
    /// Draws the batch's only primitive, which may sample its own pixels, as if one by one in scanline order.
    /// That order is a guess; a console's texture cache would also hand back some stale texels.
    void (*draw_in_scanline_order)(const RenderInput& input, TileScratch& scratch);
};

TileRenderer tile_renderer_for(Isa isa);

}  // namespace rr::psx
