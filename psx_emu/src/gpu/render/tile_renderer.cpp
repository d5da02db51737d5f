#include "gpu/render/tile_renderer.hpp"

#include <ranges>
#include <span>
#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "gpu/render/tile_renderer.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <retroraster/simd/dispatch.hpp>

#include "gpu/render/block_coverage-inl.hpp"
#include "gpu/render/depth-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::psx::HWY_NAMESPACE {
namespace {

HWY_INLINE void prefetch_records(const Batch& batch, int primitive) {
    prefetch_to_read(&batch.primitives[primitive]);
    prefetch_to_read(&batch.edges[primitive].offset);
    prefetch_to_read(&batch.edges[primitive]);
    prefetch_to_read(&batch.planes[primitive]);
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
            prefetch_to_write(&input_.target(origin_.x, y));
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
            prefetch_records(batch, primitive);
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
    BlockMasks ignored_ = no_pixels();  ///< Going forwards, a pixel that is drawn is not finished.
};

HWY_FLATTEN void draw_tile(const RenderInput& input, Point tile, TileScratch& scratch) {
    TilePainter(input, tile, scratch).paint();
}

/// A hidden pixel may still have to write its depth, so with a depth plane a tile is drawn forwards. But in a
/// run of opaque primitives that both test and write depth, the nearest wins in any order. Such a run is
/// drawn from its nearer end, so that the depth test saves the overdraw however the game has sorted it.
class DepthPainter {
public:
    HWY_INLINE DepthPainter(const RenderInput& input, Point tile, TileScratch& scratch)
        : input_(input),
          tile_(tile),
          origin_{tile.x * tile_side, tile.y * tile_side},
          run_(scratch.run),
          out_of_reach_(out_of_reach(input, origin_)) {}

    HWY_INLINE void paint() {
        const Batch& batch = input_.batch;
        raster::TileBins::List list;
        for (int chunk = 0; chunk < raster::TileBins::chunks_in(batch.count); ++chunk) {
            for (const int primitive : batch.bins.list(tile_, chunk, list)) {
                const Material& material = batch.primitives[primitive].material;
                const bool joins_run =
                    material.tests_depth() && material.writes_depth() && !material.reads_background();
                if (!joins_run) {
                    draw_run();
                }
                if (material.clears_depth()) {
                    clear_depth(batch.primitives[primitive].bounds.rect());
                    continue;
                }
                run_[length_++] = static_cast<std::uint16_t>(primitive);
                if (!joins_run) {
                    draw_run();
                }
            }
        }
        draw_run();
    }

private:
    HWY_NOINLINE HWY_FLATTEN void draw_run() {
        const Batch& batch = input_.batch;
        const std::span<std::uint16_t> run = run_.first(std::exchange(length_, 0));
        if (run.empty()) {
            return;
        }
        const bool backwards = run.size() > 1 && batch.fine_corners[run.back()].depth[0] <=
                                                     batch.fine_corners[run.front()].depth[0];
        if (backwards) {
            std::ranges::reverse(run);
        }
        // Going forwards, a tie goes to whichever comes next, so no pixel is ever taken.
        BlockMasks taken = no_pixels();
        Fragment fragment;
        for (std::size_t i = 0; i < run.size(); ++i) {
            if (constexpr std::size_t ahead = 4; i + ahead < run.size()) {
                prefetch_records(batch, run[i + ahead]);
                prefetch_to_read(&batch.fine_corners[run[i + ahead]]);
            }
            fragment.primitive = run[i];
            cover(batch, origin_, out_of_reach_, fragment);
            if (fragment.blocks != 0) {
                draw_with_depth(input_, fragment, origin_, taken, backwards ? taken : ignored_);
            }
        }
    }

    HWY_INLINE void clear_depth(const Rect& area) const {
        const ImageView<std::uint32_t> part =
            input_.depths.crop(intersection(area, Rect::at(origin_, {tile_side, tile_side})));
        for (int y = 0; y < part.height(); ++y) {
            std::ranges::fill(part.row(y), max_depth);
        }
    }

    const RenderInput& input_;
    Point tile_;
    Point origin_;
    std::span<std::uint16_t> run_;
    std::size_t length_ = 0;
    BlockMasks out_of_reach_;
    BlockMasks ignored_ = no_pixels();
};

void draw_tile_with_depth(const RenderInput& input, Point tile, TileScratch& scratch) {
    DepthPainter(input, tile, scratch).paint();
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
    const bool one_by_one = material.is_fine() || by_depth[static_cast<std::size_t>(material.depth())](
                                                      material, input.batch.planes[whole.primitive],
                                                      origin + block_origin(block) + Point{0, row});

    Fragment part;
    part.primitive = whole.primitive;
    BlockMasks unused = no_pixels();
    for (unsigned rest = whole.pixels.masks[block] & (0xFFU << (row * block_size.width)); rest != 0;) {
        const unsigned now = one_by_one ? rest & (0 - rest) : rest;
        part.pixels.masks[block] = static_cast<std::uint16_t>(now);
        part.blocks = std::uint64_t{1} << block;
        if (material.has_depth()) {
            draw_with_depth(input, part, origin, {}, unused);
        } else {
            draw_fragment(input, part, origin, unused);
        }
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

std::optional<Verdict> inspect(const RenderInput& input, Point pixel) {
    const Point origin{pixel.x & -tile_side, pixel.y & -tile_side};
    Fragment fragment;
    fragment.primitive = 0;
    cover(input.batch, origin, outside(Rect::at(pixel, {1, 1}), SkippedRows::none, origin), fragment);
    return fragment.blocks == 0 ? std::nullopt : std::optional(judge(input, fragment, origin));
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
