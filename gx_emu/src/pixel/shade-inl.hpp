// Takes fragments through the TEV and into the EFB, a queue at a time.

#if defined(RETRORASTER_GX_SHADE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_GX_SHADE_INL
#undef RETRORASTER_GX_SHADE_INL
#else
#define RETRORASTER_GX_SHADE_INL
#endif

#include <retroraster/prefetch.hpp>

#include "pixel/write-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::gx::HWY_NAMESPACE {

/// Fetches the next tile along while this one is drawn, a little at a time: a large EFB does not fit the
/// caches.
class TilePrefetcher {
public:
    TilePrefetcher(const Efb& efb, const Rect& area, int tile_side) {
        const Rect next = intersection(area.moved({tile_side, 0}), Rect::at({}, efb.size()));
        for_each_square(next, [&](Point square) { squares_[count_++] = &efb.square_at(square); });
    }

    HWY_INLINE void advance() {
        constexpr std::size_t step = 16 * cache_line;
        constexpr std::size_t steps_per_square = offsetof(Efb::Square, ranges) / step;
        if (done_ < count_ * steps_per_square) {
            const auto* const bytes = reinterpret_cast<const std::byte*>(squares_[done_ / steps_per_square]) +
                                      done_ % steps_per_square * step;
            for (std::size_t offset = 0; offset < step; offset += cache_line) {
                prefetch_to_read(bytes + offset);
            }
            ++done_;
        }
    }

private:
    static constexpr std::size_t most_across = max_tile_side / Efb::square_side;

    std::array<const Efb::Square*, most_across * most_across> squares_;
    std::size_t count_ = 0;
    std::size_t done_ = 0;
};

/// The rasterized colour that is the program's result as it stands, or null.
HWY_INLINE const PixelQueue::Words* color_passed_on(const PixelQueue& queue, const Program& program,
                                                    const PixelState& pixels) {
    if (program.steps.size() != 1 || program.steps.front().kind != Step::Kind::unpack) {
        return nullptr;
    }
    const Step& step = program.steps.front();
    const int channels = (pixels.wanted_for_color & wanted::alpha) != 0 ? 4 : 3;
    return std::equal(step.out.begin(), step.out.begin() + channels, program.result.begin())
               ? &queue.raster_colors[step.source]
               : nullptr;
}

/// For a program that reads nothing of a pixel, and so need be run only once.
HWY_INLINE const PixelQueue::Words* one_color(PixelQueue& queue, const DrawState& state) {
    queue.count = short_lanes;
    shade(queue, state, *state.color_program, true, false);
    queue.colors.fill(std::int32_t{queue.colors.front()});
    return &queue.colors;
}

/// For a queue whose varyings are interpolated.
HWY_INLINE void finish_queue(PixelQueue& queue, const Queued& queued, const DrawState& state, bool color,
                             bool tests) {
    const PixelState& pixels = *state.pixels;
    const bool fogged = color && pixels.fog.curve != FogCurve::off;
    if (fogged || (tests && pixels.late_depth != DepthUse::none)) {
        interpolate_depth(queue, queued);
    }
    if (fogged && pixels.fog.range) {
        put_columns(queue, queued);
    }
    shade(queue, state, color ? *state.color_program : *state.test_program, color, tests);

    // Writing the colours needs the fragments as they were packed.
    std::array<Fragment, PixelQueue::capacity> apart;
    Fragment* const survivors = color && tests ? apart.data() : queued.fragments.list.data();
    if (tests) {
        find_survivors(queue, queued, pixels, survivors);
    }
    if (color) {
        write_colors(queue.colors, queued, pixels, survivors);
    }
}

/// For the fragments' `color` or their `tests` or both. With tests alone, they are left with the pixels that
/// pass.
HWY_NOINLINE inline void run_queues(TileScratch& scratch, TilePrefetcher& prefetcher, Fragments fragments,
                                    const DrawState& state, bool color, bool tests) {
    if (fragments.list.empty()) {
        return;
    }
    PixelQueue& queue = scratch.queue;
    const PixelState& pixels = *state.pixels;
    const Program& program = color ? *state.color_program : *state.test_program;
    const PixelQueue::Words* ready = nullptr;
    if (color && !tests && pixels.fog.curve == FogCurve::off) {
        ready = program.varyings == Varyings{} ? one_color(queue, state)
                                               : color_passed_on(queue, program, pixels);
    }
    // A long program's planes have to stay in the first cache.
    const int capacity = PixelQueue::capacity / (program.steps.size() > 24 ? 2 : 1);
    while (!fragments.list.empty()) {
        prefetcher.advance();
        const Queued queued = start_queue(queue, scratch.map, fragments, capacity);
        interpolate(queue, queued, state, program);
        if (ready != nullptr) {
            write_colors(*ready, queued, pixels, queued.fragments.list.data());
        } else {
            finish_queue(queue, queued, state, color, tests);
        }
    }
}

}  // namespace rr::gx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
