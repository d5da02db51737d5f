// The light that arrives at surfaces, whatever they then do with it.

#if defined(RETRORASTER_ATMOSPHERE_ARRIVING_LIGHT_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_ATMOSPHERE_ARRIVING_LIGHT_INL
#undef RETRORASTER_ATMOSPHERE_ARRIVING_LIGHT_INL
#else
#define RETRORASTER_ATMOSPHERE_ARRIVING_LIGHT_INL
#endif

#include <algorithm>

#include <glm/geometric.hpp>

#include "atmosphere/common/lanes-inl.hpp"
#include "atmosphere/frame/stages.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::atmos::HWY_NAMESPACE {

/// The sky's light on any normal, as the smoothest function through an Illumination's four.
class SkyOnNormals {
public:
    HWY_INLINE explicit SkyOnNormals(const Illumination& light)
        : upright_((light.sunward + light.leeward) / 2.0F),
          upward_((light.above - light.below) / 2.0F),
          level_((light.above + light.below) / 2.0F - upright_),
          sunward_((light.sunward - light.leeward) / 2.0F) {}

    /// The normal's parts upwards, and along the ground towards the key light.
    [[nodiscard]] HWY_INLINE Vectors on(Floats up, Floats sunward) const {
        return fused(fused(splat(level_), up, splat(upward_)), up,
                     fused(splat(sunward_), sunward, splat(upright_)));
    }

private:
    glm::vec3 upright_, upward_, level_, sunward_;
};

/// The light of the open air at any height, before shadows. Each is the radiance of a white matte surface.
class OpenLight {
public:
    HWY_INLINE explicit OpenLight(const Surroundings& surroundings)
        : light_(surroundings.light),
          below_clouds_(light_.at_ground),
          above_clouds_(light_.at_cloud_top),
          sunward_(light_.to_key.x, 0, light_.to_key.z),
          eye_height_(surroundings.moment.view.eye().y),
          bottom_(surroundings.moment.conditions.clouds.bottom),
          per_bottom_(1 / std::max(bottom_, 1.0F)),
          per_thickness_(1 / std::max(surroundings.moment.conditions.clouds.thickness, 1.0F)) {
        sunward_ /= glm::length(sunward_) + 1e-3F;
    }

    /// Facing the key light, `rise` metres above the eye.
    [[nodiscard]] HWY_INLINE Vectors direct(Floats rise) const {
        const Vectors low = lerp(splat(light_.at_ground.direct), splat(light_.at_cloud_bottom.direct),
                                 saturate((rise + splat(eye_height_)) * splat(per_bottom_)));
        const Floats risen = through_clouds(rise);
        return any(risen > splat(0.0F)) ? lerp(low, splat(light_.at_cloud_top.direct), risen) : low;
    }

    /// Without the key light.
    [[nodiscard]] HWY_INLINE Vectors sky(Floats rise, const Vectors& normal) const {
        const Floats towards = fused(normal.x, splat(sunward_.x), normal.z * splat(sunward_.z));
        const Vectors low = below_clouds_.on(normal.y, towards);
        const Floats risen = through_clouds(rise);
        return any(risen > splat(0.0F)) ? lerp(low, above_clouds_.on(normal.y, towards), risen) : low;
    }

private:
    [[nodiscard]] HWY_INLINE Floats through_clouds(Floats rise) const {
        return saturate((rise + splat(eye_height_ - bottom_)) * splat(per_thickness_));
    }

    const OutdoorLight& light_;
    SkyOnNormals below_clouds_, above_clouds_;
    glm::vec3 sunward_;
    float eye_height_, bottom_, per_bottom_, per_thickness_;
};

/// Multiplies by what all the key light's shadows let by. The dearest goes last, since it skips what is 0.
HWY_INLINE void shadow_key(const Occluders& occluders, const Points& points, Values& strength) {
    for (const Occluder* occluder : {occluders.terrain, occluders.clouds, occluders.objects}) {
        if (occluder != nullptr) {
            occluder->shade(points, strength);
        }
    }
}

}  // namespace rr::fx::atmos::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
