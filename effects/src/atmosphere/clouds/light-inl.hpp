// The light at points in cloud: a short march to the key light, and estimates of what is scattered many
// times.

#if defined(RETRORASTER_CLOUDS_LIGHT_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_CLOUDS_LIGHT_INL
#undef RETRORASTER_CLOUDS_LIGHT_INL
#else
#define RETRORASTER_CLOUDS_LIGHT_INL
#endif

#include <algorithm>
#include <cmath>

#include "atmosphere/clouds/field-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::atmos::HWY_NAMESPACE::clouds {

struct LitPoints {
    Probes probes;    ///< The places come in.
    Values rise;      ///< So do the metres above the eye along the world's y,
    Values cosine;    ///< and the cosine between the ray and the way to the light.
    Colors radiance;  ///< That opaque cloud would have there.
    Values openness;  ///< How readily light gets out, from 0 to 1.
};

struct LightTap {
    float distance;
    Grain grain;
};

/// The near ones shade the smallest billows, and the last lets one cloud shade the next.
inline constexpr std::array<LightTap, 6> light_taps{{{24, Grain::detail},
                                                     {75, Grain::detail},
                                                     {200, Grain::billows},
                                                     {480, Grain::billows},
                                                     {1100, Grain::billows},
                                                     {2400, Grain::billows}}};

/// Metres of full cloud between each place, whose field has been read, and the key light.
inline HWY_NOINLINE void measure_to_key(const CloudField& field, const Probes& from, Values& metres) {
    const CloudShape& shape = field.shape;
    const glm::vec3 to_key = field.lighting.to_key;
    const std::size_t count = from.places.count;
    const float exit_height = to_key.y < 0 ? 0 : shape.top;
    const float per_height =
        1 / std::copysign(std::max(std::abs(to_key.y), 1e-4F), to_key.y < 0 ? -1.0F : 1.0F);
    Values exit;
    Values fill;
    for (std::size_t at = 0; at < count; at += float_lanes) {
        store(at_least_zero((splat(exit_height) - load(from.places.y, at)) * splat(per_height)), exit, at);
        store(fill_at(shape, Grain::detail, from, at), fill, at);
        store(splat(0.0F), metres, at);
    }
    Probes taps;
    taps.places.count = count;
    float reached = 0;
    for (const LightTap tap : light_taps) {
        for (std::size_t at = 0; at < count; at += float_lanes) {
            const Floats distance = hn::Min(splat(tap.distance), load(exit, at));
            store(fused(splat(to_key), distance, load(from.places, at)), taps.places, at);
        }
        read_field(shape, tap.grain, taps);
        // A long stretch says little of what lies between its ends, so its shadow is soft.
        const Floats sharpness = splat(1 / (1 + tap.distance / 250));
        for (std::size_t at = 0; at < count; at += float_lanes) {
            const Floats length =
                at_least_zero(hn::Min(splat(tap.distance), load(exit, at)) - splat(reached));
            const Floats next = fill_at(shape, tap.grain, taps, at);
            const Floats fullness = mean_fullness(load(fill, at) * sharpness, next * sharpness);
            store(fused(fullness, length, load(metres, at)), metres, at);
            store(next, fill, at);
        }
        reached = tap.distance;
    }
}

/// The share of diffuse light that gets through an optical depth.
HWY_INLINE Floats diffused(const CloudLighting& lighting, Floats depth) {
    return transmitted(depth * splat(lighting.absorption)) / fused(depth, splat(diffusion_loss), splat(1.0F));
}

inline HWY_NOINLINE void find_terrain_shadow(const CloudLighting& lighting, const LitPoints& lit,
                                             Values& visibility) {
    visibility.fill(1);
    if (lighting.terrain != nullptr) {
        Points points = lit.probes.places;
        points.y = lit.rise;
        lighting.terrain->shade(points, visibility);
    }
}

inline HWY_NOINLINE void light_points(const CloudField& field, LitPoints& lit) {
    const CloudShape& shape = field.shape;
    const CloudLighting& lighting = field.lighting;
    const Probes& probes = lit.probes;
    read_field(shape, Grain::detail, lit.probes);
    Values to_key;
    measure_to_key(field, probes, to_key);
    Values visibility;
    find_terrain_shadow(lighting, lit, visibility);

    const Floats one = splat(1.0F);
    for (std::size_t at = 0; at < probes.places.count; at += float_lanes) {
        const Vectors place = load(probes.places, at);
        const Floats extinction = full_extinction(shape, place);
        const Floats billow = load(probes.billow, at);
        const Floats firm = firmness(shape, place.y);
        const Floats cosine = load(lit.cosine, at);

        // A crease sees little of the sky, but under a cloud it is where the cloud is thinnest.
        const Floats crease = fused(billow, splat(0.55F), load(probes.detail, at) * splat(0.45F));
        const Floats open =
            lerp(splat(0.7F), saturate(hn::NegMulAdd(crease, splat(1.3F), splat(1.25F))), firm);
        const Floats hollow = (billow - splat(usual_erosion)) * splat(lighting.relief) * (one - firm);
        const Floats overhead =
            sample_profile(*shape.overhead, load(probes.level, at), place.y * splat(1 / shape.thickness));
        const Floats depth_up = overhead * extinction * exp2(hollow * splat(-2.2F));
        const Floats from_above = diffused(lighting, depth_up);

        const Floats depth = load(to_key, at) * extinction;
        const Floats once = transmitted(depth) * droplet_phase(cosine) * splat(0.25F);
        const Floats few_times =
            transmitted(depth * splat(0.25F)) * fused(phase_lobe(cosine, 0.5F), splat(0.09F), splat(0.36F));
        const Floats seeped = from_above * depth_up / (depth_up + splat(6.0F)) * splat(lighting.seeping);
        const Floats many_times = hn::Max(diffused(lighting, depth) * splat(0.33F), seeped);
        const Floats multiple = fused(few_times, fused(open, splat(0.45F), splat(0.55F)), many_times);
        const Floats key = fused(multiple, splat(lighting.multiple), once) * load(visibility, at);

        const Floats up = saturate(place.y * splat(1 / shape.top));
        const Floats exposed = fused(open, splat(0.7F), splat(0.3F));
        Vectors radiance = lerp(splat(lighting.direct_at_bottom), splat(lighting.direct_at_top), up) * key;
        radiance = fused(splat(lighting.sky), from_above * exposed, radiance);
        radiance = fused(splat(lighting.sides), exposed * fused(firm, splat(0.55F), splat(0.45F)), radiance);
        radiance = fused(splat(lighting.ground), exposed * (one - up), radiance);
        store(radiance, lit.radiance, at);
        store(saturate(hn::NegMulAdd(hollow, splat(-0.8F), open)), lit.openness, at);
    }
}

}  // namespace rr::fx::atmos::HWY_NAMESPACE::clouds
HWY_AFTER_NAMESPACE();

#endif
