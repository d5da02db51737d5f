#include "pixel/tile_renderer.hpp"

#include <algorithm>
#include <ranges>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "pixel/tile_renderer.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <retroraster/simd/dispatch.hpp>

#include "pixel/queue_lanes-inl.hpp"
#include "pixel/rasterize-inl.hpp"
#include "pixel/write-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::gx::HWY_NAMESPACE {
namespace {

/// Returns as many of the first fragments as fit the queue, whose count it sets.
HWY_INLINE std::span<Fragment> start_queue(PixelQueue& queue, std::span<Fragment> fragments) {
    std::size_t taken = 0;
    int count = 0;
    for (; taken < std::min<std::size_t>(fragments.size(), PixelQueue::capacity) &&
           count <= PixelQueue::capacity - spot_lanes;
         ++taken) {
        count += std::popcount(fragments[taken].pixels);
    }
    queue.count = (count + short_lanes - 1) & -short_lanes;
    return fragments.first(taken);
}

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
          target_(input.efb),
          tile_(tile),
          area_(intersection(Rect::at({tile.x * input.batch.tile_side, tile.y * input.batch.tile_side},
                                      {input.batch.tile_side, input.batch.tile_side}),
                             Rect::at({}, input.efb.size()))),
          fresh_(scratch.fragments.data()),
          end_(fresh_) {}

    HWY_INLINE void paint() {
        locate_tile(scratch_, area_, target_);
        for (const EfbFill& fill : input_.fills) {
            apply(fill);
        }
        const Batch& batch = input_.batch;
        raster::TileBins::List list;
        for (int chunk = input_.first_chunk; chunk < input_.end_chunk; ++chunk) {
            if (overlap(batch.chunks[chunk].bounds, area_)) {
                draw_shapes(batch.bins.list(tile_, chunk, list));
            }
        }
        settle();
        shade_waiting();
    }

private:
    /// Once this many fragments are fresh, so many queues are full that the last one matters little.
    static constexpr int fragments_worth_settling = 1024;

    HWY_NOINLINE HWY_FLATTEN void apply(const EfbFill& fill) const {
        const Rgba8 rgba = Rgba8::from_rgb(fill.color.value_or(Rgb8{}), fill.alpha.value_or(0));
        const SpotInts color = kept_by(input_.format, spot_ints(std::bit_cast<std::uint32_t>(rgba)));
        // Where alpha is always 255, setting it too saves reading the pixel.
        const bool sets_alpha =
            input_.format == EfbFormat::rgba6 ? fill.alpha.has_value() : fill.color.has_value();
        const std::uint32_t color_mask = (fill.color ? color_bits : 0) | (sets_alpha ? alpha_bits : 0);
        const SpotInts depth = spot_ints(fill.depth.value_or(0) & depth_bits_of(input_.format));
        const Rect area = intersection(fill.area, area_);
        const auto set = [&](Point square, std::int32_t* words, SpotInts value, std::uint32_t mask) HWY_ATTR {
            if (mask == ~0U &&
                area.contains(intersection(Rect::at(square, {Efb::square_side, Efb::square_side}), area_))) {
                words += target_.place_of(square);
                for (int first = 0; first < Efb::square_side * Efb::square_side; first += spot_lanes) {
                    hn::Store(value, spot, words + first);
                }
            } else if (mask != 0) {
                const auto store = [&](const CoveredSpot& covered) HWY_ATTR {
                    store_bits(
                        value, covered.live, spot_ints(mask),
                        words + scratch_.column_places[covered.column] + scratch_.row_places[covered.row]);
                };
                for_each_strip(
                    RectCoverage(raster::Bounds::of(area), square),
                    [](int /*row*/) HWY_ATTR { return hn::Set(RowTag(), ~0U); },
                    [&](const Strip& strip) HWY_ATTR { strip.for_each(square - area_.origin(), store); });
            }
        };
        for_each_square(area, [&](Point square) HWY_ATTR {
            set(square, target_.colors(0), color, color_mask);
            set(square, target_.depths(0), depth, fill.depth ? ~0U : 0);
        });
    }

    HWY_INLINE void draw_shapes(std::span<const int> shapes) {
        static constexpr std::array by_use{&TilePainter::draw_run<DepthUse::none>,
                                           &TilePainter::draw_run<DepthUse::test>,
                                           &TilePainter::draw_run<DepthUse::test_and_write>};
        while (!shapes.empty()) {
            const Draw& draw = input_.batch.draws[input_.batch.shapes[shapes.front()].draw];
            switch_to(draw.state);
            shapes = shapes.subspan(
                (this->*by_use[static_cast<std::size_t>(draw.state.pixels->early_depth)])(shapes, draw));
        }
    }

    /// Rasterizes as many of `shapes` as belong to `draw`, and returns how many that is.
    template <DepthUse Use>
    HWY_NOINLINE HWY_FLATTEN std::size_t draw_run(std::span<const int> shapes, const Draw& draw) {
        const DepthTest depth_test(*draw.state.pixels);
        const std::size_t triangle_bytes = draw.state.transform->planes.triangle_bytes();
        const Shape* const all_shapes = input_.batch.shapes.data();
        const int end_of_draw = draw.first_shape + draw.shape_count;
        const Rect tile = Rect::at(area_.origin(), {input_.batch.tile_side, input_.batch.tile_side});
        std::size_t done = 0;
        for (; done < shapes.size() && shapes[done] < end_of_draw; ++done) {
            // Setup wrote the triangles long ago, perhaps on another core.
            const auto* upcoming = reinterpret_cast<const std::uint8_t*>(
                all_shapes[shapes[std::min(done + 4, shapes.size() - 1)]].triangles);
            prefetch_to_read(upcoming + offsetof(Triangle, stamp));
            prefetch_to_read(upcoming + sizeof(Triangle) + sizeof(Plane));
            const Shape shape = all_shapes[shapes[done]];
            for (std::size_t piece = 0; piece < shape.count; ++piece) {
                const Triangle& triangle = *shape.triangles->after(piece * triangle_bytes);
                end_ = rasterize<Use>(triangle, tile, scratch_, target_, depth_test, end_);
                if (end_ >= limit_) {
                    make_room();
                }
            }
        }
        return done;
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
        if ((pixels.color_use != ColorUse::never && !can_join) || run_count_ == scratch_.runs.size()) {
            shade_waiting();
            waiting_bits_ = pixels.written_bits;
        }
        state_ = &state;
        set_limit();
    }

    void set_limit() {
        const PixelState& pixels = *state_->pixels;
        Fragment* const full = &scratch_.fragments[TileScratch::fragment_capacity];
        const bool just_waits = pixels.color_use == ColorUse::if_visible && !pixels.tests_late();
        limit_ =
            just_waits ? full : fresh_ + std::min<std::ptrdiff_t>(fragments_worth_settling, full - fresh_);
    }

    HWY_NOINLINE void make_room() {
        settle();
        if (end_ >= &scratch_.fragments[TileScratch::fragment_capacity] ||
            run_count_ == scratch_.runs.size()) {
            shade_waiting();
        }
        set_limit();
    }

    /// Deals with the fresh fragments: afterwards they are drawn, gone, or waiting.
    HWY_NOINLINE void settle() {
        if (fresh_ == end_) {
            return;
        }
        const PixelState& pixels = *state_->pixels;
        const std::span fresh(fresh_, end_);
        if (pixels.color_use == ColorUse::at_once) {
            run_queues(fresh, *state_, true, pixels.tests_late());
        } else if (pixels.tests_late()) {
            run_queues(fresh, *state_, false, true);
        }
        if (pixels.color_use != ColorUse::if_visible) {
            end_ = fresh_;
        } else if (run_count_ == 0 || scratch_.runs[run_count_ - 1].state != state_) {
            scratch_.runs[run_count_++] = {state_, fresh_};
        }
        fresh_ = end_;
    }

    /// Shades the last fragment on each pixel. There must be no fresh ones.
    HWY_NOINLINE void shade_waiting() {
        if (run_count_ == 0) {
            return;
        }
        auto& taken = scratch_.taken;
        std::fill_n(taken.begin(), (area_.height() + 1) / 2,
                    std::array<std::uint8_t, TileScratch::most_across>{});
        while (run_count_ > 0) {
            const TileScratch::Run run = scratch_.runs[--run_count_];
            Fragment* visible = end_;
            for (const Fragment& fragment : std::views::reverse(std::span(run.begin, end_))) {
                if (const auto showing =
                        static_cast<std::uint8_t>(fragment.pixels & ~taken[fragment.row][fragment.column])) {
                    taken[fragment.row][fragment.column] |= showing;
                    *--visible = fragment;
                    visible->pixels = showing;
                }
            }
            run_queues({visible, end_}, *run.state, true, false);
            end_ = run.begin;
        }
        fresh_ = end_;
    }

    /// Takes fragments through the TEV, a queue at a time, for their `color` or their `tests` or both. With
    /// tests alone, they are left with the pixels that pass.
    HWY_NOINLINE void run_queues(std::span<Fragment> fragments, const DrawState& state, bool color,
                                 bool tests) {
        const PixelState& pixels = *state.pixels;
        const Program& program = color ? *state.color_program : *state.test_program;
        const bool only_tev = color && !tests && pixels.fog.curve == FogCurve::off;
        if (only_tev && program.varyings == Varyings{}) {
            write_one_color(fragments, state);
            return;
        }
        const PixelQueue::Words* const ready = only_tev ? color_passed_on(program, pixels) : nullptr;
        while (!fragments.empty()) {
            const std::span queued = start_queue(scratch_.queue, fragments);
            fragments = fragments.subspan(queued.size());
            interpolate(scratch_, queued, state, program);
            if (ready != nullptr) {
                write_colors(*ready, queued, target_, pixels, nullptr);
            } else {
                finish_queue(queued, state, color, tests);
            }
        }
    }

    /// The rest of that, for one queue whose varyings are interpolated.
    HWY_INLINE void finish_queue(std::span<Fragment> queued, const DrawState& state, bool color, bool tests) {
        const PixelState& pixels = *state.pixels;
        const bool fogged = color && pixels.fog.curve != FogCurve::off;
        PixelQueue& queue = scratch_.queue;
        if (fogged || (tests && pixels.late_depth != DepthUse::none)) {
            interpolate_depth(scratch_, queued);
        }
        if (fogged && pixels.fog.range) {
            for_each_queued(queued, [&](const Fragment& fragment, const QueueSlot& slot)
                                        HWY_ATTR { slot.put(queue.columns, spot_of(scratch_, fragment).x); });
        }
        shade(queue, state, color ? *state.color_program : *state.test_program, color, tests);

        std::array<std::uint8_t, PixelQueue::capacity> survivors;
        if (tests) {
            find_survivors(queue, queued, target_, pixels, survivors.data());
        }
        if (color) {
            write_colors(queue.colors, queued, target_, pixels, tests ? survivors.data() : nullptr);
        } else {
            for (std::size_t i = 0; i < queued.size(); ++i) {
                queued[i].pixels = survivors[i];
            }
        }
    }

    /// For a program that reads nothing of a pixel, and so need be run only once.
    HWY_INLINE void write_one_color(std::span<const Fragment> fragments, const DrawState& state) {
        PixelQueue& queue = scratch_.queue;
        queue.count = short_lanes;
        shade(queue, state, *state.color_program, true, false);
        queue.colors.fill(std::int32_t{queue.colors.front()});
        while (!fragments.empty()) {
            const std::size_t count =
                std::min<std::size_t>(fragments.size(), PixelQueue::capacity / spot_lanes);
            write_colors(queue.colors, fragments.first(count), target_, *state.pixels, nullptr);
            fragments = fragments.subspan(count);
        }
    }

    /// The rasterized colour that is the program's result as it stands, or null.
    [[nodiscard]] const PixelQueue::Words* color_passed_on(const Program& program,
                                                           const PixelState& pixels) const {
        if (program.steps.size() != 1 || program.steps.front().kind != Step::Kind::unpack) {
            return nullptr;
        }
        const Step& step = program.steps.front();
        const int channels = (pixels.wanted_for_color & wanted::alpha) != 0 ? 4 : 3;
        return std::equal(step.out.begin(), step.out.begin() + channels, program.result.begin())
                   ? &scratch_.queue.raster_colors[step.source]
                   : nullptr;
    }

    const RenderInput& input_;
    TileScratch& scratch_;
    Target target_;
    Point tile_;
    Rect area_;

    const DrawState* state_ = nullptr;
    // Fragments before fresh_ wait, in runs. Those from there to end_ have only been rasterized, with state_.
    Fragment* fresh_;
    Fragment* end_;
    Fragment* limit_ = nullptr;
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
