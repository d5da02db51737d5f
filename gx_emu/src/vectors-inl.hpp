// The vector types that the pipeline's kernels share: the widest that the target has.

#if defined(RETRORASTER_GX_VECTORS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_GX_VECTORS_INL
#undef RETRORASTER_GX_VECTORS_INL
#else
#define RETRORASTER_GX_VECTORS_INL
#endif

#include <array>
#include <cstdint>

#include <hwy/highway.h>

#include <retroraster/simd/masks-inl.hpp>
#include <retroraster/simd/missing_ops-inl.hpp>
#include <retroraster/simd/transpose-inl.hpp>

HWY_BEFORE_NAMESPACE();
namespace rr::gx::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
namespace ops = simd::HWY_NAMESPACE;

using FloatTag = hn::CappedTag<float, 16>;
using IntTag = hn::RebindToSigned<FloatTag>;
using Floats = hn::Vec<FloatTag>;
using Ints = hn::Vec<IntTag>;
inline constexpr FloatTag df;
inline constexpr IntTag di;
inline constexpr int lanes = hn::MaxLanes(df);

HWY_INLINE Floats floats(float value) {
    return hn::Set(df, value);
}

HWY_INLINE Ints ints(std::int32_t value) {
    return hn::Set(di, value);
}

/// These two give the bound for NaN, whereas Min and Max differ between targets.
HWY_INLINE Floats at_least(Floats value, float bound) {
    return hn::IfThenElse(value > floats(bound), value, floats(bound));
}

HWY_INLINE Floats at_most(Floats value, float bound) {
    return hn::IfThenElse(value < floats(bound), value, floats(bound));
}

template <class Integers>
HWY_INLINE Integers clamped(Integers value, Integers low, Integers high) {
    return hn::Min(hn::Max(value, low), high);
}

/// One byte of each word.
HWY_INLINE Ints byte_of(Ints words, int index) {
    return hn::ShiftRightSame(words, 8 * index) & ints(0xFF);
}

}  // namespace rr::gx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
