#include "pixel/tile_renderer.hpp"

#include <algorithm>
#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "pixel/tile_renderer.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <retroraster/simd/dispatch.hpp>

#include "pixel/fill-inl.hpp"
#include "pixel/rasterize-inl.hpp"
#include "pixel/shade-inl.hpp"
#include "pixel/visibility-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::gx::HWY_NAMESPACE {
namespace {

/// Does a batch in one tile.
///
/// Triangles become fragments, in order, with as much of the depth test as can be done then. Fragments that
/// blend are shaded soon after. Those that replace the colour wait: once something needs the colour, only the
/// last one on each pixel is shaded. If the alpha test decides that, just the alpha is worked out beforehand.
class TilePainter {
public:
    HWY_INLINE TilePainter(const RenderInput& input, Point tile, TileScratch& scratch)
        : input_(input),
          scratch_(scratch),
          tile_(tile),
          area_(intersection(Rect::at({tile.x * input.batch.tile_side, tile.y * input.batch.tile_side},
                                      {input.batch.tile_side, input.batch.tile_side}),
                             Rect::at({}, input.efb.size()))),
          rasterizer_(area_.origin(), input.batch.tile_side, scratch.strips),
          prefetcher_(input.efb, area_, input.batch.tile_side) {
        start_run(scratch.fragments.data(), scratch.triangles.data());
    }

    HWY_INLINE void paint() {
        const Batch& batch = input_.batch;
        for (int chunk = input_.first_chunk; chunk < input_.end_chunk; ++chunk) {
            batch.bins.prefetch(tile_, chunk);
        }
        for (const EfbFill& fill : input_.fills) {
            fill_tile(fill, input_.format, area_, input_.efb);
        }
        raster::TileBins::List list;
        // Setup wrote the shapes and their triangles long ago, perhaps on another core. Gathering them first
        // lets those cache misses overlap.
        std::array<Shape, 2 * raster::TileBins::chunk_size> shapes;
        std::size_t count = 0;
        for (int chunk = input_.first_chunk; chunk < input_.end_chunk; ++chunk) {
            if (!overlap(batch.chunks[chunk].bounds, area_)) {
                continue;
            }
            for (const int shape : batch.bins.list(tile_, chunk, list)) {
                shapes[count++] = batch.shapes[shape];
            }
            if (count > raster::TileBins::chunk_size) {
                draw_shapes(std::span(shapes).first(std::exchange(count, 0)));
            }
        }
        draw_shapes(std::span(shapes).first(count));
        settle();
        shade_waiting();
    }

private:
    /// Once this many fragments are fresh, so many queues are full that the last one matters little.
    static constexpr std::ptrdiff_t fragments_worth_settling = 1024;

    static HWY_INLINE void prefetch_triangle(const Shape& shape) {
        const auto edges = std::bit_cast<std::uintptr_t>(shape.triangles) - sizeof(raster::Edges);
        for (std::size_t line = 0; line < 4; ++line) {
            prefetch_to_read(std::bit_cast<const void*>(edges + line * cache_line));
        }
    }

    HWY_NOINLINE HWY_FLATTEN void draw_shapes(std::span<const Shape> shapes) {
        constexpr std::size_t ahead = 8;
        for (const Shape& shape : shapes.first(std::min(ahead, shapes.size()))) {
            prefetch_triangle(shape);
        }
        if (state_ == nullptr && !shapes.empty()) {
            locate_tile(scratch_.map, area_, input_.efb);
        }
        int draw = -1;
        std::size_t triangle_bytes = 0;
        for (std::size_t index = 0; index < shapes.size(); ++index) {
            prefetch_triangle(shapes[std::min(index + ahead, shapes.size() - 1)]);
            const Shape shape = shapes[index];
            if (shape.draw != draw) {
                draw = shape.draw;
                switch_to(input_.batch.draws[draw].state);
                triangle_bytes = state_->transform->planes.triangle_bytes();
            }
            for (std::size_t piece = 0; piece < shape.count; ++piece) {
                draw_triangle(*shape.triangles->after(piece * triangle_bytes));
            }
        }
    }

    HWY_INLINE void draw_triangle(const Triangle& triangle) {
        triangles_[triangle_count_] = &triangle;
        if (triangle.stamped != 0) {
            add_strips_from(1);
            const Fragment* const begin = end_;
            end_ = rasterizer_.add_stamp(triangle, triangle_count_, end_);
            triangle_count_ += end_ != begin ? 1 : 0;
        } else {
            const Rect bounds = intersection(triangle.bounds.rect(), area_);
            for_each_square(bounds, [&](Point square) HWY_ATTR { draw_square(triangle, bounds, square); });
            ++triangle_count_;
            add_strips_from(Strips::enough);
        }
        if (end_ >= limit_ || triangle_count_ == TileScratch::triangles_per_run) {
            make_room();
        }
    }

    HWY_INLINE void draw_square(const Triangle& triangle, const Rect& bounds, Point square) {
        const EdgeCoverage edges(triangle.edges(), square);
        if (edges.misses()) {
            return;
        }
        const Rect part = intersection(bounds, Rect::at(square, {Efb::square_side, Efb::square_side}));
        const Verdict verdict = judge(triangle, part);
        const unsigned shown =
            Rasterizer::bands_of(part.top - square.y, part.bottom - square.y) & ~verdict.failing;
        if (shown == 0) {
            return;
        }
        const bool passes = (shown & ~verdict.passing) == 0;
        if (passes != strips_pass_) {
            add_strips_from(1);
            strips_pass_ = passes;
        }
        rasterizer_.cover_square(triangle, triangle_count_, square, edges, verdict.failing);
    }

    /// Turns the strips into fragments if there are at least so many.
    HWY_INLINE void add_strips_from(std::size_t least) {
        if (rasterizer_.strip_count() >= least) {
            add_strips();
        }
    }

    HWY_NOINLINE HWY_FLATTEN void add_strips() {
        if (strips_pass_ && untested_ != end_) {
            test_fresh();
        }
        end_ = rasterizer_.add_strips(end_);
        untested_ = strips_pass_ ? end_ : untested_;
    }

    /// The stored depths may lack what fresh fragments will write, which can only make more pixels fail.
    [[nodiscard]] HWY_INLINE Verdict judge(const Triangle& triangle, const Rect& part) const {
        const PixelState& pixels = *state_->pixels;
        const bool writes = pixels.early_depth == DepthUse::test_and_write;
        Efb::Square& square = input_.efb.square_at(part.origin());
        // Ranges that are found for a draw that writes depth do not last.
        const int worth_finding = writes ? 512 : 128;
        if (!pixels.judges_depth ||
            part.width() * part.height() < (square.ranges.known ? 32 : worth_finding)) {
            return {};
        }
        if (!square.ranges.known) {
            find_depth_ranges(square);
        }
        const Verdict verdict =
            judge_bands(triangle.planes()[PlaneLayout::depth], part, square.ranges, pixels);
        return {writes ? 0 : verdict.passing, verdict.failing};
    }

    /// Consecutive draws whose pixels are treated alike share queues.
    HWY_INLINE void switch_to(const DrawState& state) {
        if (state_ != nullptr && state_->shades_like(state)) {
            return;
        }
        settle();
        const PixelState& pixels = *state.pixels;
        const bool can_join =
            pixels.color_use == ColorUse::if_visible && pixels.written_bits == waiting_bits_;
        if (pixels.color_use != ColorUse::never && !can_join) {
            shade_waiting();
            waiting_bits_ = pixels.written_bits;
        }
        state_ = &state;
    }

    void start_run(Fragment* fragments, const Triangle** triangles) {
        fresh_ = untested_ = end_ = fragments;
        limit_ = fragments + std::min(fragments_worth_settling, fragments_full() - fragments);
        triangles_ = triangles;
        triangle_count_ = 0;
    }

    [[nodiscard]] const Fragment* fragments_full() const {
        return &scratch_.fragments[TileScratch::capacity];
    }

    void note_depths_written() const {
        for_each_square(area_, [&](Point square) { input_.efb.square_at(square).ranges.known = false; });
    }

    HWY_NOINLINE void test_fresh() {
        if (untested_ != end_ && state_->pixels->early_depth != DepthUse::none) {
            prefetcher_.advance();
            end_ = test_depths(scratch_.map, {{untested_, end_}, triangles_}, *state_->pixels);
            if (state_->pixels->early_depth == DepthUse::test_and_write && end_ != untested_) {
                note_depths_written();
            }
        }
        untested_ = end_;
    }

    HWY_NOINLINE void make_room() {
        add_strips_from(1);
        test_fresh();
        if (2 * (end_ - fresh_) >= limit_ - fresh_ || triangle_count_ == TileScratch::triangles_per_run) {
            settle();
        }
    }

    /// Deals with the fresh fragments: afterwards they are drawn, gone, or waiting.
    HWY_NOINLINE void settle() {
        add_strips_from(1);
        test_fresh();
        if (fresh_ != end_) {
            shade_fresh();
        }
        if (fresh_ == end_) {
            start_run(fresh_, triangles_);
            return;
        }
        scratch_.runs[run_count_++] = {state_, fresh_, triangles_};
        triangles_ += triangle_count_;
        if (end_ >= fragments_full() || triangles_ >= &scratch_.triangles[TileScratch::capacity] ||
            run_count_ == scratch_.runs.size()) {
            shade_waiting();
        } else {
            start_run(end_, triangles_);
        }
    }

    /// Does what cannot wait, and keeps the fragments that can.
    HWY_INLINE void shade_fresh() {
        const PixelState& pixels = *state_->pixels;
        const std::span fresh(fresh_, end_);
        const bool at_once = pixels.color_use == ColorUse::at_once;
        if (at_once || pixels.tests_late()) {
            run_queues(scratch_, prefetcher_, {fresh, triangles_}, *state_, at_once, pixels.tests_late());
        }
        if (pixels.late_depth == DepthUse::test_and_write) {
            note_depths_written();
        }
        if (pixels.color_use != ColorUse::if_visible) {
            end_ = fresh_;
        } else if (pixels.tests_late()) {
            end_ = drop_empty(fresh);
        }
    }

    /// Shades the last fragment on each pixel. There must be no fresh ones.
    HWY_NOINLINE void shade_waiting() {
        if (run_count_ == 0) {
            return;
        }
        Claims claims(scratch_.taken, area_.size());
        for (; run_count_ > 0 && claims.any_open(); --run_count_) {
            const TileScratch::Run run = scratch_.runs[run_count_ - 1];
            const std::span visible = whole_first(claims.take({run.begin, end_}), scratch_.set_aside.data());
            run_queues(scratch_, prefetcher_, {visible, run.triangles}, *run.state, true, false);
            end_ = run.begin;
        }
        run_count_ = 0;
        start_run(scratch_.fragments.data(), scratch_.triangles.data());
    }

    const RenderInput& input_;
    TileScratch& scratch_;
    Point tile_;
    Rect area_;
    Rasterizer rasterizer_;
    TilePrefetcher prefetcher_;

    const DrawState* state_ = nullptr;
    // Fragments before fresh_ wait, in runs. Those from there to end_ have only been rasterized, with state_,
    // and those from untested_ on have not had the early depth test.
    Fragment* fresh_ = nullptr;
    Fragment* untested_ = nullptr;
    Fragment* end_ = nullptr;
    Fragment* limit_ = nullptr;
    bool strips_pass_ = false;  ///< Whether the strips that follow end_ are sure to pass that test.
    const Triangle** triangles_ = nullptr;  ///< Those of the fresh fragments.
    std::size_t triangle_count_ = 0;
    std::size_t run_count_ = 0;
    std::uint32_t waiting_bits_ = 0;  ///< What each waiting fragment writes.
};

void draw_tile(const RenderInput& input, Point tile, TileScratch& scratch) {
    TilePainter(input, tile, scratch).paint();
}

}  // namespace
}  // namespace rr::gx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rr::gx {

TileRenderer tile_renderer_for(Isa isa) {
    return {RR_KERNEL_FOR(isa, draw_tile), RR_KERNEL_FOR(isa, reinterpret_square)};
}

}  // namespace rr::gx
#endif
