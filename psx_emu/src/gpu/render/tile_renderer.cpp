#include "gpu/render/tile_renderer.hpp"

#include <span>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "gpu/render/tile_renderer.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <retroraster/simd/dispatch.hpp>

#include "gpu/render/painters-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::psx::HWY_NAMESPACE {
namespace {

HWY_FLATTEN void draw_tile(const RenderInput& input, Point tile, TileScratch& scratch) {
    TilePainter(input, tile, scratch).paint();
}

HWY_FLATTEN void draw_tile_with_depth(const RenderInput& input, Point tile, TileScratch& scratch) {
    DepthPainter(input, tile, scratch).paint();
}

void set_up_only_primitive(const Tile& tile, int slot) {
    static constexpr std::array<std::uint16_t, ListWalker::lanes> zeros{};
    tile.input.setup.set_up(tile.input.source, std::span(zeros).first(1), tile.origin,
                            tile.scratch.primitives, slot);
}

/// Whether a pixel of the eight in a row of a fragment takes its texel from one to its left among them.
bool samples_earlier_lane(const Tile& tile, const Fragment& fragment, int row) {
    const Primitives& primitives = tile.scratch.primitives;
    const TextureDepth depth = primitives.material(fragment.slot).depth();
    const WidePixels texels =
        TexelLocator(depth).locate(primitives, fragment.slot,
                                   PlainCoordinates(tile, primitives, fragment.slot)
                                       .at(Site(fragment.block, row - row % rows_per_vector)));
    const Point first = tile.origin + block_origin(fragment.block) + Point{0, row};
    const Wide start = hn::Set(d32, first.y * VideoMemory::stride + first.x);
    const auto words_on = [&](Wide offsets) HWY_ATTR {
        return hn::Min(hn::Max(hn::ShiftRightSame(offsets, depth == TextureDepth::bits4 ? 2 : 1) - start,
                               hn::Set(d32, -1)),
                       hn::Set(d32, block_size.width));
    };
    const Pixels source_lane = low_halves({words_on(texels.even), words_on(texels.odd)});
    return !hn::AllFalse(
        d16, hn::And(source_lane < lane_columns(), lanes_of(fragment, row - row % rows_per_vector)));
}

/// Draws a fragment that lies in one row: at once if that gives the same result as pixel by pixel.
void draw_segment(const Tile& tile, const Fragment& whole, int row) {
    const bool one_by_one =
        tile.scratch.primitives.material(whole.slot).is_fine() || samples_earlier_lane(tile, whole, row);
    FragmentQueue& queue = tile.scratch.queues[0];
    BlockMasks drawn = no_pixels();
    for (unsigned rest = whole.pixels; rest != 0;) {
        const unsigned now = one_by_one ? rest & (0 - rest) : rest;
        queue.fragments[0] = {static_cast<std::uint16_t>(now), whole.block, whole.slot};
        queue.count = 1;
        draw_with_depth(tile, queue, drawn, drawn);
        rest ^= now;
    }
}

/// Draws one row of a tile's `pixels`, of the primitive in `slot`.
void draw_scanline(const Tile& tile, const BlockMasks& pixels, int y, int slot) {
    const int row = y % block_size.height;
    for (int across = 0; across < BlockMasks::blocks_across; ++across) {
        const int block = y / block_size.height * BlockMasks::blocks_across + across;
        if (const unsigned mask = pixels.masks[block] & (0xFFU << (row * block_size.width)); mask != 0) {
            draw_segment(tile,
                         {static_cast<std::uint16_t>(mask), static_cast<std::uint8_t>(block),
                          static_cast<std::uint8_t>(slot)},
                         row);
        }
    }
}

void draw_in_scanline_order(const RenderInput& input, TileScratch& scratch) {
    // Only in VRAM can it sample itself, so there is a slot for each column of tiles.
    std::array<BlockMasks, vram_size.width / tile_side> pixels;
    scratch.owners = {};
    scratch.last_owner = 0;
    const Rect tiles = input.batch.bins.tiles_under(input.bounds);
    for (int top = tiles.top * tile_side; top < input.bounds.bottom; top += tile_side) {
        for (int column = tiles.left; column < tiles.right; ++column) {
            const Point origin{column * tile_side, top};
            set_up_only_primitive({input, origin, scratch}, column);
            const BlockMasks hidden = out_of_reach(input, origin);
            pixels[column] = no_pixels();
            for_each_band(scratch.primitives, column, 0, [&](int first, Pixels masks) HWY_ATTR {
                hn::StoreU(hn::AndNot(hn::LoadU(d16, &hidden.masks[first]), masks), d16,
                           &pixels[column].masks[first]);
            });
        }
        for (int y = 0; y < tile_side; ++y) {
            for (int column = tiles.left; column < tiles.right; ++column) {
                draw_scanline({input, {column * tile_side, top}, scratch}, pixels[column], y, column);
            }
        }
    }
}

std::optional<Verdict> inspect(const RenderInput& input, Point pixel, TileScratch& scratch) {
    const Tile tile{input, {pixel.x & -tile_side, pixel.y & -tile_side}, scratch};
    set_up_only_primitive(tile, 0);
    FragmentQueue queue;
    const BlockMasks others = outside(Rect::at(pixel, {1, 1}), SkippedRows::none, tile.origin);
    return cover(scratch.primitives, 0, others, queue) == 0 ? std::nullopt
                                                            : std::optional(judge(tile, queue));
}

}  // namespace
}  // namespace rr::psx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rr::psx {

TileRenderer tile_renderer_for(Isa isa) {
    return {RR_KERNEL_FOR(isa, draw_tile), RR_KERNEL_FOR(isa, draw_tile_with_depth),
            RR_KERNEL_FOR(isa, draw_in_scanline_order), RR_KERNEL_FOR(isa, inspect)};
}

}  // namespace rr::psx
#endif
