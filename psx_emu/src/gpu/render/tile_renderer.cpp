#include "gpu/render/tile_renderer.hpp"

#include <ranges>
#include <span>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "gpu/render/tile_renderer.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <retroraster/raster/coverage-inl.hpp>
#include <retroraster/simd/dispatch.hpp>

#include "gpu/render/pixel_pipeline-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::psx::HWY_NAMESPACE {
namespace {

using RowTag = hn::RebindToUnsigned<WideTag>;
using RectCoverage = raster::HWY_NAMESPACE::RectCoverage<RowTag>;
using EdgeCoverage = raster::HWY_NAMESPACE::EdgeCoverage<RowTag>;
using simd::HWY_NAMESPACE::bits_of;

/// A vector holds the coverage of this many rows, or of twice as many blocks.
constexpr int rows_per_step = hn::MaxLanes(RowTag{});
constexpr int blocks_per_row = BlockMasks::count / tile_side;

/// Regroups a word per row into a 16-bit mask per block.
HWY_INLINE Pixels to_blocks(hn::Vec<RowTag> rows) {
    alignas(16) static constexpr std::array<std::uint8_t, 16> pair_rows{0, 4,  1, 5,  2,  6,  3,  7,
                                                                        8, 12, 9, 13, 10, 14, 11, 15};
    return hn::BitCast(d16,
                       hn::TableLookupBytes(hn::BitCast(d8, rows), hn::LoadDup128(d8, pair_rows.data())));
}

/// Fills in the pixels of `fragment.primitive` in the tile at `origin` that are not `hidden`.
HWY_INLINE void cover(const Batch& batch, Point origin, const BlockMasks& hidden, Fragment& fragment) {
    const Primitive& primitive = batch.primitives[fragment.primitive];
    const RectCoverage rect(primitive.bounds, origin);
    std::uint64_t blocks = 0;
    const auto collect = [&](const auto& rows_from) HWY_ATTR {
        for (int row = rect.top() & -rows_per_step; row < rect.bottom(); row += rows_per_step) {
            const int first = row * blocks_per_row;
            const Pixels visible = hn::AndNot(hn::Load(d16, &hidden.masks[first]), to_blocks(rows_from(row)));
            hn::Store(visible, d16, &fragment.pixels.masks[first]);
            blocks |= bits_of(d16, visible != hn::Zero(d16)) << first;
        }
    };
    if (!primitive.material.has_edges()) {
        collect([&](int row) HWY_ATTR { return rect.rows(row); });
    } else if (const EdgeCoverage edges(batch.edges[fragment.primitive], origin); !edges.misses()) {
        collect([&](int row) HWY_ATTR { return rect.rows(row) & edges.rows(row); });
    }
    fragment.blocks = blocks;
}

/// The pixels of the tile at `origin` that nothing in the batch may draw.
HWY_INLINE BlockMasks out_of_reach(const RenderInput& input, Point origin) {
    constexpr std::array<std::uint16_t, 3> skipped_bits{0x0000, 0x00FF, 0xFF00};
    const Pixels skipped = splat(skipped_bits[static_cast<std::size_t>(input.batch.skipped_rows)]);
    const RectCoverage reach(raster::Bounds::of(input.bounds), origin);
    BlockMasks result;
    for (int row = 0; row < tile_side; row += rows_per_step) {
        const int first = row * blocks_per_row;
        hn::Store(hn::Not(to_blocks(reach.rows(row))) | skipped, d16, &result.masks[first]);
    }
    return result;
}

HWY_INLINE bool is_whole_tile(const BlockMasks& pixels) {
    Pixels common = splat(0xFFFF);
    for (std::size_t first = 0; first < BlockMasks::count; first += hn::Lanes(d16)) {
        common &= hn::Load(d16, &pixels.masks[first]);
    }
    return hn::AllTrue(d16, common == splat(0xFFFF));
}

/// Games draw far to near, so most of what they draw is painted over. Going through the primitives backwards,
/// a pixel is finished by the first opaque one that draws it, and earlier ones skip it. Those that need the
/// background wait, with the pixels that nothing after them hides, until all that is beneath them is there.
class TilePainter {
public:
    HWY_INLINE TilePainter(const RenderInput& input, Point tile, TileScratch& scratch)
        : input_(input),
          tile_(tile),
          origin_{tile.x * tile_side, tile.y * tile_side},
          postponed_(scratch.postponed),
          finished_(out_of_reach(input, origin_)) {}

    HWY_INLINE void paint() {
        for (int y = std::max(origin_.y, input_.bounds.top);
             y < std::min(origin_.y + tile_side, input_.bounds.bottom); ++y) {
            prefetch_to_write(input_.vram + (y * VideoMemory::stride + origin_.x));
        }
        paint_forwards(paint_backwards());
        while (waiting_ > 0) {
            draw_fragment(input_, postponed_[--waiting_], origin_, ignored_);
        }
    }

private:
    /// Returns how many of the earliest primitives are left, because there was no room to postpone more.
    HWY_INLINE int paint_backwards() {
        const Batch& batch = input_.batch;
        const int last_chunk = raster::TileBins::chunks_in(batch.count) - 1;
        std::span<const int> upcoming = list_and_prefetch(last_chunk);
        for (int chunk = last_chunk; chunk >= 0; --chunk) {
            const std::span<const int> primitives = upcoming;
            upcoming = list_and_prefetch(chunk - 1);
            for (const int primitive : std::views::reverse(primitives)) {
                const Fragment& fragment = visible_part(primitive);
                if (fragment.blocks == 0) {
                    if (is_whole_tile(finished_)) {
                        return 0;
                    }
                } else if (!batch.primitives[primitive].material.reads_background()) {
                    draw_fragment(input_, fragment, origin_, finished_);
                } else if (++waiting_ == postponed_.size() - 1) {
                    return primitive;
                }
            }
        }
        return 0;
    }

    /// Of many primitives in one tile, the earlier ones are likely hidden, so only the last are fetched.
    HWY_INLINE std::span<const int> list_and_prefetch(int chunk) {
        if (chunk < 0) {
            return {};
        }
        const Batch& batch = input_.batch;
        const std::span<const int> primitives = batch.bins.list(tile_, chunk, lists_[chunk % 2]);
        for (const int primitive : std::views::reverse(primitives) | std::views::take(Batch::lookahead)) {
            prefetch_to_read(&batch.primitives[primitive]);
            prefetch_to_read(&batch.edges[primitive].offset);
            prefetch_to_read(&batch.edges[primitive]);
            prefetch_to_read(&batch.planes[primitive]);
        }
        return primitives;
    }

    HWY_INLINE void paint_forwards(int count) {
        for (int chunk = 0; chunk < raster::TileBins::chunks_in(count); ++chunk) {
            for (const int primitive : input_.batch.bins.list(tile_, chunk, lists_[0])) {
                if (primitive < count) {
                    draw_fragment(input_, visible_part(primitive), origin_, ignored_);
                }
            }
        }
    }

    /// The result is already in the place where it would wait.
    HWY_INLINE const Fragment& visible_part(int primitive) {
        Fragment& fragment = postponed_[waiting_];
        fragment.primitive = primitive;
        cover(input_.batch, origin_, finished_, fragment);
        return fragment;
    }

    const RenderInput& input_;
    Point tile_;
    Point origin_;
    std::span<Fragment> postponed_;
    std::size_t waiting_ = 0;
    std::array<raster::TileBins::List, 2> lists_;  ///< For even and odd chunks.
    BlockMasks finished_;
    BlockMasks ignored_{};  ///< Going forwards, a pixel that is drawn is not finished.
};

HWY_FLATTEN void draw_tile(const RenderInput& input, Point tile, TileScratch& scratch) {
    TilePainter(input, tile, scratch).paint();
}

/// Whether a pixel of the eight from `first` takes its texel from one to its left among them.
template <TextureDepth Depth>
bool samples_earlier_lane(const Material& material, const Planes& planes, Point first) {
    const Site site(first);
    const WidePixels texels =
        TexelLocator<Depth>(material).locate(site.evaluate(planes.uv[0]), site.evaluate(planes.uv[1]));
    const Wide start = hn::Set(d32, first.y * VideoMemory::stride + first.x);
    const auto words_on = [&](Wide bytes) HWY_ATTR {
        return hn::Min(hn::Max(hn::ShiftRight<1>(bytes) - start, hn::Set(d32, -1)),
                       hn::Set(d32, block_size.width));
    };
    const Pixels source_lane = low_halves({words_on(texels.even), words_on(texels.odd)});
    return !hn::AllFalse(d16, hn::And(source_lane < hn::Iota(d16, 0), hn::FirstN(d16, block_size.width)));
}

/// Draws one row of one block of `whole`: at once if that gives the same result as pixel by pixel.
void draw_segment(const RenderInput& input, const Fragment& whole, Point origin, unsigned block, int row) {
    static constexpr std::array by_depth{samples_earlier_lane<TextureDepth::bits4>,
                                         samples_earlier_lane<TextureDepth::bits8>,
                                         samples_earlier_lane<TextureDepth::bits15>};
    const Material& material = input.batch.primitives[whole.primitive].material;
    const bool one_by_one = by_depth[static_cast<std::size_t>(material.depth())](
        material, input.batch.planes[whole.primitive], origin + block_origin(block) + Point{0, row});

    Fragment part;
    part.primitive = whole.primitive;
    part.blocks = std::uint64_t{1} << block;
    BlockMasks unused{};
    for (unsigned rest = whole.pixels.masks[block] & (0xFFU << (row * block_size.width)); rest != 0;) {
        const unsigned now = one_by_one ? rest & (0 - rest) : rest;
        part.pixels.masks[block] = static_cast<std::uint16_t>(now);
        draw_fragment(input, part, origin, unused);
        rest ^= now;
    }
}

void draw_in_scanline_order(const RenderInput& input, TileScratch& scratch) {
    const Rect tiles = input.batch.bins.tiles_under(input.bounds);
    for (int top = tiles.top * tile_side; top < input.bounds.bottom; top += tile_side) {
        for (int column = tiles.left; column < tiles.right; ++column) {
            const Point origin{column * tile_side, top};
            scratch.postponed[column].primitive = 0;
            cover(input.batch, origin, out_of_reach(input, origin), scratch.postponed[column]);
        }
        for (int y = 0; y < tile_side; ++y) {
            const std::uint64_t row_of_blocks = ((std::uint64_t{1} << BlockMasks::blocks_across) - 1)
                                                << (y / block_size.height * BlockMasks::blocks_across);
            for (int column = tiles.left; column < tiles.right; ++column) {
                const Fragment& fragment = scratch.postponed[column];
                for (std::uint64_t blocks = fragment.blocks & row_of_blocks; blocks != 0;
                     blocks &= blocks - 1) {
                    draw_segment(input, fragment, {column * tile_side, top}, std::countr_zero(blocks),
                                 y % block_size.height);
                }
            }
        }
    }
}

}  // namespace
}  // namespace rr::psx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rr::psx {

TileRenderer tile_renderer_for(Isa isa) {
    return {RR_KERNEL_FOR(isa, draw_tile), RR_KERNEL_FOR(isa, draw_in_scanline_order)};
}

}  // namespace rr::psx
#endif
