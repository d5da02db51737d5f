// Lane masks as integers.

#if defined(RETRORASTER_SIMD_MASKS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_SIMD_MASKS_INL
#undef RETRORASTER_SIMD_MASKS_INL
#else
#define RETRORASTER_SIMD_MASKS_INL
#endif

#include <bit>
#include <cstdint>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace rr::simd::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// Bit i is set if lane i is.
template <class D>
HWY_INLINE std::uint64_t bits_of(D d, hn::Mask<D> mask) {
    static_assert(std::endian::native == std::endian::little);
    // An integer of just the size that is stored stays in a register.
    hwy::UnsignedFromSize<(hn::MaxLanes(D{}) + 7) / 8> bits = 0;
    hn::StoreMaskBits(d, mask, reinterpret_cast<std::uint8_t*>(&bits));
    return bits;
}

}  // namespace rr::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
