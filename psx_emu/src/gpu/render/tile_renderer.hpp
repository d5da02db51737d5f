#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include <retroraster/core/image.hpp>
#include <retroraster/core/isa.hpp>
#include <retroraster/core/pixel_history.hpp>

#include "gpu/render/batch.hpp"

namespace rr::psx {

inline constexpr Size block_size{8, 2};

/// Some pixels of a tile, by blocks in reading order. A block's low byte is its upper row.
struct alignas(64) BlockMasks {
    static constexpr int blocks_across = tile_side / block_size.width;
    static constexpr int count = blocks_across * tile_side / block_size.height;

    std::array<std::uint16_t, count> masks;
};

/// The top left pixel of a block, within its tile.
constexpr Point block_origin(unsigned block) {
    return {static_cast<int>(block % BlockMasks::blocks_across) * block_size.width,
            static_cast<int>(block / BlockMasks::blocks_across) * block_size.height};
}

/// How many pixels into its tile's memory each block starts. Looking that up is quicker than working it out.
using BlockOffsets = std::array<std::int32_t, BlockMasks::count>;

constexpr BlockOffsets block_offsets_for(std::ptrdiff_t stride) {
    BlockOffsets offsets{};
    for (unsigned block = 0; block < offsets.size(); ++block) {
        offsets[block] = static_cast<std::int32_t>(block_origin(block).y * stride + block_origin(block).x);
    }
    return offsets;
}

/// The pixels of one primitive in one tile.
struct Fragment {
    BlockMasks pixels;  ///< Meaningful only for the blocks in `blocks`.
    std::uint64_t blocks;
    int primitive;
};

/// A thread's working memory.
struct TileScratch {
    std::array<Fragment, 256> postponed;
    std::array<std::uint16_t, Batch::capacity> run;  ///< Primitives that may be drawn in either direction.
};

/// What a batch that has been set up is drawn from, and into.
struct RenderInput {
    const Batch& batch;
    const Pixel* palettes;
    const Pixel* vram;
    ImageView<Pixel> target;            ///< VRAM or not. Like `depths`, it is padded to whole tiles.
    ImageView<std::uint32_t> depths;    ///< There if the batch uses depth.
    const BlockOffsets& block_offsets;  ///< For both, as they have the same stride.
    Rect bounds;                        ///< Nothing outside it is drawn.
};

/// What the pipeline makes of one pixel of a primitive.
struct Verdict {
    PixelFate fate = PixelFate::written;
    std::optional<std::uint32_t> depth{};
};

struct TileRenderer {
    /// Draws the part of every primitive that lies in one tile. None may sample what any of them writes.
    void (*draw_tile)(const RenderInput& input, Point tile, TileScratch& scratch);
    /// The same for a batch that uses the depth plane.
    void (*draw_tile_with_depth)(const RenderInput& input, Point tile, TileScratch& scratch);
    /// Draws the batch's only primitive, which may sample its own pixels, as if one by one in scanline order.
    /// That order is a guess; a console's texture cache would also hand back some stale texels.
    void (*draw_in_scanline_order)(const RenderInput& input, TileScratch& scratch);
    /// Takes one pixel of the batch's only primitive up to the point of writing it, whatever `input.bounds`.
    /// Nothing if the primitive does not cover it.
    std::optional<Verdict> (*inspect)(const RenderInput& input, Point pixel);
};

TileRenderer tile_renderer_for(Isa isa);

}  // namespace rr::psx
