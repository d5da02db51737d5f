// The arithmetic of VeilPlanes: two 16-bit numbers to a pixel's word.

#if defined(RETRORASTER_ATMOSPHERE_PACKED_VEIL_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_ATMOSPHERE_PACKED_VEIL_INL
#undef RETRORASTER_ATMOSPHERE_PACKED_VEIL_INL
#else
#define RETRORASTER_ATMOSPHERE_PACKED_VEIL_INL
#endif

#include <retroraster/simd/halves-inl.hpp>

#include "atmosphere/common/lanes-inl.hpp"
#include "atmosphere/frame/tracing.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::atmos::HWY_NAMESPACE {

inline constexpr hn::Repartition<std::int16_t, decltype(ints)> pairs;
using Pairs = hn::Vec<decltype(pairs)>;

HWY_INLINE Pairs load_pairs(const std::int32_t* words) {
    return hn::BitCast(pairs, hn::LoadU(ints, words));
}

HWY_INLINE void store_pairs(Pairs lanes, std::int32_t* words) {
    hn::StoreU(hn::BitCast(ints, lanes), ints, words);
}

HWY_INLINE Pairs pair_of(Floats low, Floats high) {
    return simd::HWY_NAMESPACE::low_halves(pairs, round_to_int(low * splat(pair_unit)),
                                           round_to_int(high * splat(pair_unit)));
}

/// Neither half may be negative.
HWY_INLINE Floats low_of(Pairs lanes) {
    return hn::ConvertTo(floats, hn::BitCast(ints, lanes) & splat_int(0xFFFF)) * splat(1 / pair_unit);
}

HWY_INLINE Floats high_of(Pairs lanes) {
    return hn::ConvertTo(floats, hn::ShiftRight<16>(hn::BitCast(ints, lanes))) * splat(1 / pair_unit);
}

/// A factor from -1 to 1 for both halves, as hn::MulFixedPoint15 takes it.
HWY_INLINE Pairs pair_weight(Floats weight) {
    const Ints fixed = round_to_int(weight * splat(32767.0F));
    return simd::HWY_NAMESPACE::low_halves(pairs, fixed, fixed);
}

HWY_INLINE Pairs pairs_where(FloatMask mask, Pairs lanes) {
    return lanes & hn::BitCast(pairs, hn::VecFromMask(floats, mask));
}

/// Exposed light as a number from 0 to under 1. Filtering this, and not the light itself, is near to
/// filtering the picture, so a bright rim does not swell.
HWY_INLINE Floats squeezed(Floats exposed) {
    const Floats held = hn::Min(hn::IfThenElseZero(exposed > splat(0.0F), exposed), splat(200.0F));
    return held / (held + splat(1.0F));
}

HWY_INLINE Floats unsqueezed(Floats value) {
    return value / hn::Max(splat(1.0F) - value, splat(0.004F));
}

}  // namespace rr::fx::atmos::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
