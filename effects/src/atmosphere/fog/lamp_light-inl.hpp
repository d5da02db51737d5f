// How much of a lamp's light reaches a place, for surfaces and fog alike.

#if defined(RETRORASTER_ATMOSPHERE_LAMP_LIGHT_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_ATMOSPHERE_LAMP_LIGHT_INL
#undef RETRORASTER_ATMOSPHERE_LAMP_LIGHT_INL
#else
#define RETRORASTER_ATMOSPHERE_LAMP_LIGHT_INL
#endif

#include "atmosphere/common/lanes-inl.hpp"
#include "atmosphere/fog/placed_lamp.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::atmos::HWY_NAMESPACE {

/// Eases from 1 at the lamp to 0 at its range.
HWY_INLINE Floats lamp_window(const PlacedLamp& lamp, Floats distance_squared) {
    const Floats share = hn::Min(distance_squared * splat(1 / (lamp.range * lamp.range)), splat(1.0F));
    const Floats left = hn::NegMulAdd(share, share, splat(1.0F));
    return left * left;
}

/// From 1 on the axis to 0 at the edge. `cosine` is of the angle from the axis.
HWY_INLINE Floats lamp_cone(const PlacedLamp& lamp, Floats cosine) {
    return lamp.spot ? ease((cosine - splat(lamp.edge_cosine)) * splat(lamp.edge_sharpness)) : splat(1.0F);
}

/// As in LampLight, but with no end to its range.
HWY_INLINE Floats boundless_strength(const PlacedLamp& lamp, const Vectors& to_lamp,
                                     Floats distance_squared) {
    return lamp_cone(lamp, dot(to_lamp, splat(-lamp.axis))) /
           (distance_squared + splat(bulb_radius * bulb_radius));
}

struct LampLight {
    Vectors to_lamp;  ///< Of length 1.
    Floats strength;  ///< Times the lamp's colour, the radiance of a white matte surface that faces it.
};

/// `point` is from the eye.
HWY_INLINE LampLight lamp_light(const PlacedLamp& lamp, const Vectors& point) {
    const Vectors offset = splat(lamp.position) - point;
    const Floats squared = dot(offset, offset);
    const Vectors to_lamp = offset * (splat(1.0F) / hn::Sqrt(squared + splat(1e-12F)));
    return {to_lamp, boundless_strength(lamp, to_lamp, squared) * lamp_window(lamp, squared)};
}

}  // namespace rr::fx::atmos::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
