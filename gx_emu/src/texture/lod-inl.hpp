// The level of detail: how many texels a pixel spans, and what follows from that.

#if defined(RETRORASTER_GX_LOD_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_GX_LOD_INL
#undef RETRORASTER_GX_LOD_INL
#else
#define RETRORASTER_GX_LOD_INL
#endif

#include "queue/queue_lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::gx::HWY_NAMESPACE {

/// Levels have this many fraction bits.
inline constexpr int lod_bits = Lod::fraction_bits;

/// A float's size, as bits that compare like it. NaN is larger than any number.
HWY_INLINE Ints size_of(Ints float_bits) {
    return float_bits & ints(0x7FFFFFFF);
}

/// Anisotropic filtering, after the SDK's description; the hardware's own tap positions are not known. The
/// level is the one for the pixel's shorter axis, as far as the taps can make up the longer. They are spread
/// along what that level does not cover, so a pixel that is as wide as it is long is filtered as without
/// them. Returns the span that picks the level.
HWY_INLINE Ints spread_taps(PixelQueue& queue, const Step& step, int first, int taps) {
    const auto& slopes = queue.slopes[step.other_coordinate];
    std::array<Ints, 4> slope;
    for (std::size_t i = 0; i < slope.size(); ++i) {
        slope[i] = hn::Load(di, &slopes[i][first]);
    }
    const Ints in_x = hn::Max(size_of(slope[0]), size_of(slope[1]));
    const Ints in_y = hn::Max(size_of(slope[2]), size_of(slope[3]));
    const Floats longer = hn::BitCast(df, hn::Max(in_x, in_y));
    const Ints span =
        hn::Max(hn::Min(in_x, in_y), size_of(hn::BitCast(di, longer / floats(static_cast<float>(taps)))));
    constexpr float one_texel = 128;
    const Floats uncovered = at_least(floats(1) - at_least(hn::BitCast(df, span), one_texel) / longer, 0);
    for (std::size_t axis = 0; axis < 2; ++axis) {
        const Floats along = hn::BitCast(df, hn::IfThenElse(in_x > in_y, slope[axis], slope[2 + axis]));
        const Floats half_gap = along * uncovered / floats(static_cast<float>(2 * (taps - 1)));
        hn::Store(ops::truncate_to_int(half_gap), di, &queue.tap_step[axis][first]);
    }
    return span;
}

/// How many 128ths of a texel the pixels span, as the bits of floats.
HWY_INLINE const PixelQueue::Words& pixel_spans(PixelQueue& queue, const Step& step,
                                                const BoundTexture& texture) {
    if (texture.slopes == Slopes::largest) {
        return queue.largest_slopes[step.other_coordinate];
    }
    const int taps = 1 << static_cast<int>(texture.sampler.anisotropy);
    for (int first = 0, end = queue.count; first < end; first += lanes) {
        const auto size = [&](std::size_t slope) HWY_ATTR {
            return hn::BitCast(df, size_of(hn::Load(di, &queue.slopes[step.other_coordinate][slope][first])));
        };
        const auto sum = [&](std::size_t axis)
                             HWY_ATTR { return size_of(hn::BitCast(di, size(axis) + size(2 + axis))); };
        hn::Store(taps > 1 ? spread_taps(queue, step, first, taps) : hn::Max(sum(0), sum(1)), di,
                  &queue.spans[first]);
    }
    return queue.spans;
}

/// What the levels of a queue's pixels have in common.
struct Levels {
    int shared = 0;
    bool are_shared = true;  ///< Whether all the pixels have that level, and the same filter.
    bool blended = false;    ///< Whether any has a share of the next level.
};

/// Fills in the queue's `lods` and `linear`.
HWY_INLINE Levels choose_levels(PixelQueue& queue, const Step& step, const BoundTexture& texture) {
    const Sampler& sampler = texture.sampler;
    // A float's exponent and top four bits are its logarithm, near enough; 128 is one texel.
    const Shorts bias = shorts(sampler.lod_bias.to<Fixed<lod_bits>>().raw() - ((127 + 7) << lod_bits));
    const Shorts lowest = shorts(sampler.min_lod.raw());
    const Shorts highest = shorts(sampler.max_lod.raw());
    const Shorts last =
        shorts(sampler.mip == MipFilter::none ? 0 : (texture.texels->levels() - 1) << lod_bits);
    const bool nearest_level = sampler.mip == MipFilter::nearest;
    const Shorts rounding = shorts(nearest_level ? 1 << (lod_bits - 1) : 0);
    const Shorts kept_bits = shorts(nearest_level ? -(1 << lod_bits) : -1);
    const Shorts minify = shorts(sampler.minify == Filter::linear ? -1 : 0);
    const Shorts magnify = shorts(sampler.magnify == Filter::linear ? -1 : 0);
    const bool one_filter = sampler.minify == sampler.magnify;

    const PixelQueue::Words& spans = pixel_spans(queue, step, texture);
    Shorts any = shorts(0);
    Shorts all = shorts(-1);
    for (int first = 0, end = queue.count; first < end; first += short_lanes) {
        const Shorts span = high_halves(load_wide(spans, first));
        const Shorts wanted = hn::ShiftRight<7 - lod_bits>(span) + bias;
        const Shorts limited = hn::IfThenElse(wanted > highest, highest, hn::Max(wanted, lowest));
        const Shorts lod = hn::Min((limited + rounding) & kept_bits, last);
        hn::Store(lod, ds, &queue.lods[first]);
        hn::Store(one_filter ? minify : hn::IfThenElse(wanted > shorts(0), minify, magnify), ds,
                  &queue.linear[first]);
        any |= lod;
        all &= lod;
    }
    const int level = hn::GetLane(any) >> lod_bits;
    const bool shared =
        one_filter && hn::AllTrue(ds, hn::And(hn::ShiftRight<lod_bits>(any) == shorts(level),
                                              hn::ShiftRight<lod_bits>(all) == shorts(level)));
    return {level, shared, !hn::AllTrue(ds, (any & shorts((1 << lod_bits) - 1)) == shorts(0))};
}

}  // namespace rr::gx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
