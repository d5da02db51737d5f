// The air's density, and how its tables are read.

#if defined(RETRORASTER_ATMOSPHERE_AIR_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_ATMOSPHERE_AIR_INL
#undef RETRORASTER_ATMOSPHERE_AIR_INL
#else
#define RETRORASTER_ATMOSPHERE_AIR_INL
#endif

#include "atmosphere/common/lanes-inl.hpp"
#include "atmosphere/sky/air_model.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::atmos::HWY_NAMESPACE {

HWY_INLINE Vectors color_transmitted(const Vectors& depth) {
    return {transmitted(depth.x), transmitted(depth.y), transmitted(depth.z)};
}

/// The mean of what gets through to the points of a stretch, given what gets through all of it.
HWY_INLINE Floats mean_transmitted(Floats depth, Floats through) {
    const Floats thin = splat(0.05F);
    return hn::IfThenElse(depth > thin, (splat(1.0F) - through) / hn::Max(depth, thin),
                          fused(fused(depth, splat(1.0F / 6), splat(-0.5F)), depth, splat(1.0F)));
}

/// 1 - exp(-depth), precise however thin the air.
HWY_INLINE Vectors color_opacity(const Vectors& depth) {
    const auto opacity = [](Floats value)
                             HWY_ATTR { return value * mean_transmitted(value, transmitted(value)); };
    return {opacity(depth.x), opacity(depth.y), opacity(depth.z)};
}

/// A point's distance from the planet's centre, squared, less the planet's radius, squared. Unlike the
/// distance it keeps its precision near the ground.
HWY_INLINE Floats clearance_at(Floats altitude) {
    return altitude * (altitude + splat(2 * planet_radius));
}

/// Each density as a share of that at sea level.
struct AirDensities {
    Floats gas, dust, vapour;

    static HWY_INLINE AirDensities at(Floats altitude) {
        const Floats gas = transmitted(altitude * splat(1 / gas_height));
        // The floor keeps the powers clear of the slow, subnormal numbers.
        const Floats held = hn::Max(gas, splat(0.01F));
        const Floats dust = (held * held) * (held * held);
        return {gas, dust, dust * dust};
    }

    [[nodiscard]] HWY_INLINE Vectors aerosol_extinction(const AirMix& mix) const {
        return fused(splat(mix.dust), dust, splat(mix.vapour) * vapour);
    }
};

}  // namespace rr::fx::atmos::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
