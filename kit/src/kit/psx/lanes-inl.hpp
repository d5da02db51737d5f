// The vectors that the PlayStation renderer's kernels work in.

#if defined(RETRORASTER_KIT_PSX_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_KIT_PSX_LANES_INL
#undef RETRORASTER_KIT_PSX_LANES_INL
#else
#define RETRORASTER_KIT_PSX_LANES_INL
#endif

#include <array>
#include <cstdint>

#include <hwy/highway.h>

#include <retroraster/simd/missing_ops-inl.hpp>

#include "kit/psx/vertex_store.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::psx_kernels::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using FloatTag = hn::CappedTag<float, VertexStore::slack>;
using IntTag = hn::RebindToSigned<FloatTag>;
constexpr FloatTag df;
constexpr IntTag di;
using Floats = hn::Vec<FloatTag>;
using Ints = hn::Vec<IntTag>;
using Lanes = hn::Mask<IntTag>;
constexpr std::size_t lane_count = hn::MaxLanes(df);

HWY_INLINE Floats all(float value) {
    return hn::Set(df, value);
}

HWY_INLINE Ints ints(std::int32_t value) {
    return hn::Set(di, value);
}

HWY_INLINE Floats to_floats(Ints value) {
    return hn::ConvertTo(df, value);
}

HWY_INLINE Lanes where(hn::Mask<FloatTag> condition) {
    return hn::RebindMask(di, condition);
}

HWY_INLINE Lanes where(bool condition) {
    return ints(condition ? 1 : 0) > ints(0);
}

HWY_INLINE bool any(Lanes lanes) {
    return !hn::AllFalse(di, lanes);
}

/// NaN becomes `low`.
HWY_INLINE Floats within(Floats value, float low, float high) {
    return hn::Min(hn::IfThenElse(value > all(low), value, all(low)), all(high));
}

HWY_INLINE Ints within(Ints value, Ints low, Ints high) {
    return hn::Min(hn::Max(value, low), high);
}

/// Halves go up. The result must fit.
HWY_INLINE Ints nearest(Floats value) {
    return simd::HWY_NAMESPACE::truncate_to_int(hn::Floor(value + all(0.5F)));
}

/// Written out, because g++ keeps an array in memory if a loop indexes it.
template <typename Make>
HWY_INLINE auto by_corner(const Make& make) -> Corners<decltype(make(0))> {
    return {make(0), make(1), make(2)};
}

template <typename Vector>
HWY_INLINE Vector least(const Corners<Vector>& values) {
    return hn::Min(hn::Min(values[0], values[1]), values[2]);
}

template <typename Vector>
HWY_INLINE Vector most(const Corners<Vector>& values) {
    return hn::Max(hn::Max(values[0], values[1]), values[2]);
}

}  // namespace rr::psx_kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
