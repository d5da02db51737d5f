// The TEV's arithmetic, as measured on consoles. The alpha combiner is taken to round as the colour one does.

#if defined(RETRORASTER_GX_COMBINER_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_GX_COMBINER_INL
#undef RETRORASTER_GX_COMBINER_INL
#else
#define RETRORASTER_GX_COMBINER_INL
#endif

#include "queue/queue_lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::gx::HWY_NAMESPACE {

/// Runs `function(a, b, c, d)` from a step's inputs to its first output.
template <typename Function>
HWY_INLINE void for_each_vector(PixelQueue& queue, const Step& step, const Function& function) {
    Reader a(queue, step.in[0]);
    Reader b(queue, step.in[1]);
    Reader c(queue, step.in[2]);
    Reader d(queue, step.in[3]);
    std::int16_t* out = queue.plane(step.out[0]);
    for (const std::int16_t* const end = out + queue.count; out < end; out += short_lanes) {
        hn::Store(function(a.next(), b.next(), c.next(), d.next()), ds, out);
    }
}

class Limits {
public:
    HWY_INLINE explicit Limits(const Step& step)
        : low_(shorts(step.clamp ? 0 : -1024)), high_(shorts(step.clamp ? 255 : 1023)) {}
    HWY_INLINE Shorts operator()(Shorts value) const { return clamped(value, low_, high_); }

private:
    Shorts low_;
    Shorts high_;
};

/// A factor of 255 counts as 256.
HWY_INLINE Shorts to_256ths(Shorts factor) {
    return factor + hn::ShiftRight<7>(factor);
}

/// Rounded to the nearest whole number.
template <Mix Kind>
HWY_INLINE Shorts mixed(Shorts a, Shorts b, Shorts c) {
    if constexpr (Kind == Mix::plain) {
        return a;
    } else if constexpr (Kind == Mix::product) {
        return hn::MulFixedPoint15(hn::ShiftLeft<7>(b), to_256ths(c));
    } else {
        return a + hn::MulFixedPoint15(hn::ShiftLeft<7>(b - a), to_256ths(c));
    }
}

template <Mix Kind, Finish End>
HWY_FLATTEN void combine_simply(PixelQueue& queue, const Step& step) {
    const Limits limit(step);
    for_each_vector(queue, step, [&](Shorts a, Shorts b, Shorts c, Shorts d) HWY_ATTR {
        return End == Finish::bare ? mixed<Kind>(a, b, c) : limit(d + mixed<Kind>(a, b, c));
    });
}

/// Scaling up comes before the mix is rounded, and so keeps its fraction. Halving does not round at all.
HWY_FLATTEN inline void combine_generally(PixelQueue& queue, const Step& step) {
    const int down = step.scale == TevScale::half ? 1 : 0;
    const int up = down == 1 ? 0 : static_cast<int>(step.scale);
    const Shorts rounding = shorts(down == 1 ? 0 : (128 - (step.subtract ? 1 : 0)) >> up);
    const Shorts bias = shorts(std::array{0, 128, -128}[static_cast<std::size_t>(step.bias)]);
    const Shorts sign = shorts(step.subtract ? -1 : 1);
    const Shorts scale = shorts(1 << up);
    const Limits limit(step);
    for_each_vector(queue, step, [&](Shorts a, Shorts b, Shorts c, Shorts d) HWY_ATTR {
        const Shorts in_256ths = hn::ShiftLeft<8>(a) + (b - a) * to_256ths(c) + rounding;
        const Shorts mix = hn::BitCast(ds, hn::ShiftRightSame(hn::BitCast(du, in_256ths), 8 - up));
        return limit(hn::ShiftRightSame((d + bias) * scale + mix * sign, down));
    });
}

HWY_INLINE void combine(PixelQueue& queue, const Step& step) {
    using Kernel = void (*)(PixelQueue&, const Step&);
    static constexpr std::array<std::array<Kernel, 3>, 3> by_finish_and_mix{{
        {combine_simply<Mix::plain, Finish::bare>, combine_simply<Mix::product, Finish::bare>,
         combine_simply<Mix::lerp, Finish::bare>},
        {combine_simply<Mix::plain, Finish::add>, combine_simply<Mix::product, Finish::add>,
         combine_simply<Mix::lerp, Finish::add>},
        {combine_generally, combine_generally, combine_generally},
    }};
    by_finish_and_mix[static_cast<std::size_t>(step.finish)][static_cast<std::size_t>(step.mix)](queue, step);
}

/// Runs a `greater`, `equal` or `add_if` step.
HWY_FLATTEN inline void compare(PixelQueue& queue, const Step& step) {
    const Limits limit(step);
    const Shorts accepts_greater = shorts(step.kind == Step::Kind::greater ? -1 : 0);
    if (step.kind == Step::Kind::add_if) {
        for_each_vector(queue, step, [&](Shorts mask, Shorts, Shorts c, Shorts d) HWY_ATTR {
            return limit(d + (mask & c));
        });
    } else {
        for_each_vector(queue, step, [&](Shorts a, Shorts b, Shorts lower_bytes, Shorts) HWY_ATTR {
            return hn::IfThenElseZero(a > b, accepts_greater) | hn::IfThenElseZero(a == b, lower_bytes);
        });
    }
}

}  // namespace rr::gx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
