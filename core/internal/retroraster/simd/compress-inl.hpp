// Moves chosen lanes together.

#if defined(RETRORASTER_SIMD_COMPRESS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_SIMD_COMPRESS_INL
#undef RETRORASTER_SIMD_COMPRESS_INL
#else
#define RETRORASTER_SIMD_COMPRESS_INL
#endif

#include <hwy/highway.h>

#include <retroraster/simd/masks-inl.hpp>
#include <retroraster/simd/missing_ops-inl.hpp>

HWY_BEFORE_NAMESPACE();
namespace rr::simd::HWY_NAMESPACE {

/// The chosen 32-bit lanes, moved to the front. Below 512 bits, Highway's Compress copies its table on each
/// call.
template <class D>
HWY_INLINE hn::Vec<D> compressed(D d, hn::Vec<D> values, hn::Mask<D> chosen) {
    if constexpr (hn::MaxLanes(D{}) > 8) {
        return hn::Compress(values, chosen);
    } else {
        return pack_lanes(values, static_cast<unsigned>(bits_of(d, chosen)));
    }
}

}  // namespace rr::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
