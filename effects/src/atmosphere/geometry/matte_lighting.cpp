#include "atmosphere/geometry/matte_lighting.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "atmosphere/geometry/matte_lighting.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <retroraster/simd/dispatch.hpp>

#include "atmosphere/fog/lamp_light-inl.hpp"
#include "atmosphere/geometry/arriving_light-inl.hpp"
#include "atmosphere/geometry/records-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::atmos::HWY_NAMESPACE {
namespace {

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
    if (any(facing)) {
        shadow_key(surroundings.occluders, tile.position, key);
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
    const OpenLight open(surroundings);
    const Floats unexposed = splat(1 / surroundings.exposure);
    Values key;
    expose_to_key(surroundings, tile, key);
    for (std::size_t at = 0; at < tile.position.count; at += float_lanes) {
        const Floats rise = load(tile.position.y, at);
        const Vectors sky = open.sky(rise, load(tile.normal, at));
        const Vectors arriving = fused(open.direct(rise), load(key, at), sky * load(tile.occlusion, at));
        store(fused(load(tile.emission, at), unexposed, product(arriving, load(tile.albedo, at))), light, at);
    }

    const Bounds bounds = lamps.empty() ? Bounds{} : bounds_of(tile.position, tile.alpha);
    for (const ShadowedLamp& lamp : lamps) {
        if (reaches(lamp.center, lamp.radius, bounds)) {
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
    surroundings_ = &scene.surroundings;
    gather_lamps(scene, lamps_);
    return {};
}

}  // namespace rr::fx::atmos
#endif
