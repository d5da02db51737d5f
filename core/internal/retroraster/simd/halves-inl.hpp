// Narrows two vectors of 32-bit lanes to one of 16-bit lanes, with no shuffle: `even` gives lanes 0, 2, 4 and
// so on, and `odd` gives the others.

#if defined(RETRORASTER_SIMD_HALVES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_SIMD_HALVES_INL
#undef RETRORASTER_SIMD_HALVES_INL
#else
#define RETRORASTER_SIMD_HALVES_INL
#endif

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace rr::simd::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

template <class D, class Wide>
HWY_INLINE hn::Vec<D> low_halves(D d, const Wide& even, const Wide& odd) {
    return hn::OddEven(hn::BitCast(d, hn::ShiftLeft<16>(odd)), hn::BitCast(d, even));
}

template <class D, class Wide>
HWY_INLINE hn::Vec<D> high_halves(D d, const Wide& even, const Wide& odd) {
    return hn::OddEven(hn::BitCast(d, odd), hn::BitCast(d, hn::ShiftRight<16>(even)));
}

/// The other way: each even 16-bit lane of `pairs` times `even`, plus the next lane times `odd`, in 32 bits.
template <class Shorts>
HWY_INLINE auto multiply_add_halves(Shorts pairs, int even, int odd) {
    const hn::DFromV<Shorts> d;
    const hn::RepartitionToWide<decltype(d)> wide;
    const auto factors = hn::BitCast(d, hn::Set(wide, odd * 0x10000 + (even & 0xFFFF)));
    auto rest = hn::Zero(wide);
    const auto sums = hn::ReorderWidenMulAccumulate(wide, pairs, factors, hn::Zero(wide), rest);
    return hn::RearrangeToOddPlusEven(sums, rest);
}

}  // namespace rr::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
