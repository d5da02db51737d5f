#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include <retroraster/core/image.hpp>
#include <retroraster/core/isa.hpp>
#include <retroraster/core/pixel_history.hpp>

#include "gpu/render/setup.hpp"

namespace rr::psx {

inline constexpr Size block_size{8, 2};

/// Some pixels of a tile, by blocks in reading order. A block's low byte is its upper row.
struct alignas(32) BlockMasks {
    static constexpr int blocks_across = tile_side / block_size.width;
    static constexpr int count = blocks_across * tile_side / block_size.height;

    /// Coverage works on eight rows from any even one, so it reads past the last block.
    std::array<std::uint16_t, count + 16> masks;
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

/// The pixels of one primitive in one block.
struct Fragment {
    std::uint16_t pixels;
    std::uint8_t block;
    std::uint8_t slot;  ///< Among the tile's Primitives.
};

/// Fragments of one style. The kernels take them all in one loop, whichever primitives they are of, so small
/// primitives cost no mispredicted branches.
struct alignas(64) FragmentQueue {
    static constexpr std::size_t capacity = std::size_t{2} * BlockMasks::count;
    /// Whole vectors are appended.
    static constexpr std::size_t slack = 8;

    [[nodiscard]] bool has_room_for_a_primitive() const { return count <= capacity - BlockMasks::count; }

    std::size_t count = 0;
    Material style;
    std::array<Fragment, capacity + slack> fragments;
};

/// The pixels that primitives from `since` on have finished.
struct Progress {
    BlockMasks finished;
    int since;
};

/// A thread's working memory.
struct TileScratch {
    /// Numbers of primitives, with room for a vector to be read from the last.
    using List = std::array<std::uint16_t, Batch::capacity + 16>;

    Primitives primitives;
    /// By block: the number of the opaque primitive that each pixel has, or else 0.
    alignas(64) std::array<std::array<std::int16_t, block_size.area()>, BlockMasks::count> owners;
    int last_owner;       ///< None of them is greater.
    BlockMasks finished;  ///< The pixels that have an owner, or that cannot be drawn.
    std::array<FragmentQueue, Primitives::kind_count> queues;  ///< All are empty between tiles.
    std::array<Progress, 16> progress;
    List list;
};

/// What a batch is drawn from, and into.
struct RenderInput {
    const Batch& batch;
    SetupKernels setup;
    ShapeSource source;
    const Pixel* palettes;
    const Pixel* vram;
    ImageView<Pixel> target;            ///< VRAM or not. Like `depths`, it is padded to whole tiles.
    ImageView<std::uint32_t> depths;    ///< There if the batch uses depth.
    const BlockOffsets& block_offsets;  ///< For both, as they have the same stride.
    SkippedRows skipped_rows;
    Rect bounds;  ///< Nothing outside it is drawn.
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
    std::optional<Verdict> (*inspect)(const RenderInput& input, Point pixel, TileScratch& scratch);
};

TileRenderer tile_renderer_for(Isa isa);

}  // namespace rr::psx
