#include "atmosphere/geometry/matte_lighting.hpp"

#include "kit/vectors.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "atmosphere/geometry/matte_lighting.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <retroraster/simd/dispatch.hpp>

#include "atmosphere/fog/lamp_light-inl.hpp"
#include "atmosphere/geometry/records-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::atmos::HWY_NAMESPACE {
namespace {

/// The sky's light on any normal, as the smoothest function through an Illumination's four.
class SkyLight {
public:
    HWY_INLINE explicit SkyLight(const Illumination& light)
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

/// The cosine to the key light, times what its shadows let by.
HWY_NOINLINE void expose_to_key(const Surroundings& surroundings, const SurfaceTile& tile, Values& key) {
    FloatMask facing = hn::FirstN(floats, 0);
    for (std::size_t at = 0; at < tile.position.count; at += float_lanes) {
        const Vectors albedo = load(tile.albedo, at);
        const Floats cosine = dot(load(tile.normal, at), splat(surroundings.light.to_key));
        const FloatMask counts = hn::And(cosine > splat(0.0F), albedo.x + albedo.y + albedo.z > splat(0.0F));
        store(hn::IfThenElseZero(counts, cosine), key, at);
        facing = hn::Or(facing, counts);
    }
    const Occluders& occluders = surroundings.occluders;
    for (const Occluder* occluder : {occluders.terrain, occluders.clouds, occluders.objects}) {
        if (occluder != nullptr && any(facing)) {
            occluder->shade(tile.position, key);
        }
    }
}

HWY_NOINLINE void add_lamp(const ShadowedLamp& lamp, const SurfaceTile& tile, Colors& light) {
    Values strength;
    for (std::size_t at = 0; at < tile.position.count; at += float_lanes) {
        const LampLight reaching = lamp_light(lamp, load(tile.position, at));
        store(reaching.strength * hn::Max(dot(reaching.to_lamp, load(tile.normal, at)), splat(0.0F)),
              strength, at);
    }
    if (lamp.shadow != nullptr) {
        lamp.shadow->shade(tile.position, strength);
    }
    for (std::size_t at = 0; at < tile.position.count; at += float_lanes) {
        store(fused(product(load(tile.albedo, at), splat(lamp.color)), load(strength, at), load(light, at)),
              light, at);
    }
}

void shade_matte(const Surroundings& surroundings, std::span<const ShadowedLamp> lamps,
                 const SurfaceTile& tile, Colors& light) {
    const OutdoorLight& outdoors = surroundings.light;
    const CloudLayer& layer = surroundings.moment.conditions.clouds;
    const SkyLight below_clouds(outdoors.at_ground);
    const SkyLight above_clouds(outdoors.at_cloud_top);
    const glm::vec3 level_key{outdoors.to_key.x, 0, outdoors.to_key.z};
    const glm::vec3 sunward = level_key / (glm::length(level_key) + 1e-3F);
    const Floats eye_height = splat(surroundings.moment.view.eye().y);
    const Floats per_bottom = splat(1 / std::max(layer.bottom, 1.0F));
    const Floats per_thickness = splat(1 / std::max(layer.thickness, 1.0F));
    const Floats unexposed = splat(1 / surroundings.exposure);
    Values key;
    expose_to_key(surroundings, tile, key);
    for (std::size_t at = 0; at < tile.position.count; at += float_lanes) {
        const Vectors normal = load(tile.normal, at);
        const Floats towards = dot(normal, splat(sunward));
        const Floats height = load(tile.position.y, at) + eye_height;
        const Floats risen = saturate((height - splat(layer.bottom)) * per_thickness);
        Vectors direct = lerp(splat(outdoors.at_ground.direct), splat(outdoors.at_cloud_bottom.direct),
                              saturate(height * per_bottom));
        Vectors sky = below_clouds.on(normal.y, towards);
        if (any(risen > splat(0.0F))) {
            direct = lerp(direct, splat(outdoors.at_cloud_top.direct), risen);
            sky = lerp(sky, above_clouds.on(normal.y, towards), risen);
        }
        const Vectors arriving = fused(direct, load(key, at), sky * load(tile.occlusion, at));
        store(fused(load(tile.emission, at), unexposed, product(arriving, load(tile.albedo, at))), light, at);
    }

    const Bounds bounds = lamps.empty() ? Bounds{} : bounds_of(tile.position, tile.alpha);
    for (const ShadowedLamp& lamp : lamps) {
        const glm::vec3 gap = glm::min(glm::max(lamp.center, bounds.low), bounds.high) - lamp.center;
        if (glm::dot(gap, gap) < lamp.radius * lamp.radius) {
            add_lamp(lamp, tile, light);
        }
    }
}

}  // namespace
}  // namespace rr::fx::atmos::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rr::fx::atmos {

MatteLighting::MatteLighting(Isa isa) : kernel_(RR_KERNEL_FOR(isa, shade_matte)) {
    lamps_.reserve(max_lamps);
}

LightingAdditions MatteLighting::prepare(const UnlitScene& scene) {
    const Surroundings& surroundings = scene.surroundings;
    const View& view = surroundings.moment.view;
    surroundings_ = &surroundings;
    lamps_.clear();
    for (std::size_t i = 0; i < surroundings.lamps.size(); ++i) {
        const Lamp& lamp = surroundings.lamps[i];
        if (!scene.has_sky || view.sees(lamp.position, lamp.range)) {
            lamps_.push_back({{lamp, view.eye()},
                              surroundings.lamp_shadows.empty() ? nullptr : surroundings.lamp_shadows[i]});
        }
    }
    return {};
}

}  // namespace rr::fx::atmos
#endif
