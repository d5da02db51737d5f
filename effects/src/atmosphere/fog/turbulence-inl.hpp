// Reads the field of turbulence.hpp, at a place in cells.

#if defined(RETRORASTER_ATMOSPHERE_TURBULENCE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_ATMOSPHERE_TURBULENCE_INL
#undef RETRORASTER_ATMOSPHERE_TURBULENCE_INL
#else
#define RETRORASTER_ATMOSPHERE_TURBULENCE_INL
#endif

#include "atmosphere/common/grids-inl.hpp"
#include "atmosphere/fog/turbulence.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::atmos::HWY_NAMESPACE {

/// One component, with a standard deviation of about 1.
HWY_INLINE Floats eddy_speed(const Turbulence& turbulence, int axis, const Vectors& at) {
    return fused(sample(turbulence.components[axis], at), splat(1 / Turbulence::spread),
                 splat(-Turbulence::middle / Turbulence::spread));
}

HWY_INLINE Vectors eddy_velocity(const Turbulence& turbulence, const Vectors& at) {
    return {eddy_speed(turbulence, 0, at), eddy_speed(turbulence, 1, at), eddy_speed(turbulence, 2, at)};
}

}  // namespace rr::fx::atmos::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
