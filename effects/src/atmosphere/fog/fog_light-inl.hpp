// The light of ground fog, near and far alike.

#if defined(RETRORASTER_ATMOSPHERE_FOG_LIGHT_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_ATMOSPHERE_FOG_LIGHT_INL
#undef RETRORASTER_ATMOSPHERE_FOG_LIGHT_INL
#else
#define RETRORASTER_ATMOSPHERE_FOG_LIGHT_INL
#endif

#include "atmosphere/common/lanes-inl.hpp"
#include "atmosphere/fog/fog_field.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::atmos::HWY_NAMESPACE {

/// What opaque white fog sends along a ray, as shares of the key light where it is visible and of the
/// ambient light.
struct FogShares {
    Floats direct;
    Floats ambient;
};

/// `phase` is the droplets' between the ray and the key light, `upward` is the ray's y, and `burial` is the
/// optical depth of the fog overhead.
HWY_INLINE FogShares fog_shares(const FogLight& light, Floats phase, Floats upward, Floats burial) {
    const Floats one = splat(1.0F);
    const Floats slant_depth = burial * splat(light.slant);
    const Floats single = transmitted(slant_depth);
    // Droplets scatter forwards, so light gets far deeper than its direct beam, and forgets its way slowly.
    const Floats onward = one / fused(slant_depth, splat(0.15F), one);
    const Floats diffused = one / fused(burial, splat(0.12F), one);
    const Floats multiple = (onward - single) * lerp(one, phase, fused(onward, splat(0.6F), splat(0.15F)));
    const Floats scattered = fused(multiple, splat(light.multiple), single * phase);
    // Deep in the layer, more light comes from above than from below.
    const Floats skyward = fused(upward * splat(0.7F), one - diffused, one);
    return {fused(scattered, splat(0.25F), diffused * splat(light.bounce)), diffused * skyward};
}

/// The radiance of opaque fog. `ambient` is the light's, or the place's own.
HWY_INLINE Vectors fog_radiance(const FogLight& light, const FogShares& shares, Floats visibility,
                                const Vectors& ambient) {
    return product(fused(splat(light.direct), shares.direct * visibility, ambient * shares.ambient),
                   splat(light.albedo));
}

}  // namespace rr::fx::atmos::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
