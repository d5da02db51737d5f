// Angles that are counted in turns.

#if defined(RETRORASTER_OCEAN_TURNS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_OCEAN_TURNS_INL
#undef RETRORASTER_OCEAN_TURNS_INL
#else
#define RETRORASTER_OCEAN_TURNS_INL
#endif

#include "atmosphere/common/lens-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::weather::ocean::HWY_NAMESPACE {

using namespace atmos::HWY_NAMESPACE;

/// From the nearest whole turn: -0.5 to 0.5.
HWY_INLINE Floats within_turn(Floats turns) {
    return turns - hn::Round(turns);
}

/// To within 0.00002.
HWY_INLINE Floats sine_of(Floats turns) {
    const Floats x = within_turn(turns);
    const Floats squared = x * x;
    return x * (splat(0.25F) - squared) *
           fused(fused(fused(splat(-32.879438F), squared, splat(66.319292F)), squared, splat(-64.799154F)),
                 squared, splat(25.132286F));
}

HWY_INLINE Floats cosine_of(Floats turns) {
    return sine_of(turns + splat(0.25F));
}

}  // namespace rr::fx::weather::ocean::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
