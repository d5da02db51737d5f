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
inline constexpr std::array<LightTap, 5> light_taps{{{24, Grain::detail},
                                                     {90, Grain::detail},
                                                     {290, Grain::billows},
                                                     {800, Grain::billows},
                                                     {2000, Grain::billows}}};

struct KeyPaths {
    Values metres;  ///< Of full cloud.
    Values facing;  ///< How fast the field falls at first: about the cosine of the light on the surface.
};

/// Marches to the key light from those places, whose field has been read, that are `wanted`.
inline HWY_NOINLINE void measure_to_key(const CloudField& field, const Probes& from, const Values& wanted,
                                        KeyPaths& paths) {
    const CloudShape shape = field.shape;
    const Vectors to_key = splat(field.lighting.to_key);
    const float rise = field.lighting.to_key.y;
    const Floats exit_height = splat(rise < 0 ? 0 : shape.top);
    const Floats per_height = splat(1 / (rise < 0 ? std::min(rise, -1e-4F) : std::max(rise, 1e-4F)));
    const BusyVectors busy(wanted, from.places.count);
    paths = {};
    Values exit;
    Values fill;
    for (std::size_t at = 0; at < busy.lanes(); at += float_lanes) {
        store(at_least_zero((exit_height - load(from.places.y, busy.start_of(at))) * per_height), exit, at);
        store(fill_at(shape, Grain::detail, from, busy.start_of(at)), fill, at);
    }
    Probes taps;
    taps.places.count = busy.lanes();
    float reached = 0;
    for (const LightTap tap : light_taps) {
        const float reach = tap.distance * shape.light_reach;
        for (std::size_t at = 0; at < busy.lanes(); at += float_lanes) {
            const Floats distance = hn::Min(splat(reach), load(exit, at));
            store(fused(to_key, distance, load(from.places, busy.start_of(at))), taps.places, at);
        }
        read_field(field.shape, tap.grain, taps);
        // A long stretch says little of what lies between its ends, so its shadow is soft.
        const Floats sharpness = splat(1 / (1 + tap.distance / 500));
        for (std::size_t at = 0; at < busy.lanes(); at += float_lanes) {
            const Floats length = at_least_zero(hn::Min(splat(reach), load(exit, at)) - splat(reached));
            const Floats next = fill_at(shape, tap.grain, taps, at);
            const Floats fullness = mean_fullness(load(fill, at) * sharpness, next * sharpness);
            const std::size_t start = busy.start_of(at);
            store(fused(fullness, length, load(paths.metres, start)), paths.metres, start);
            if (tap.grain == Grain::detail) {
                const Floats fall = (load(from.inside, start) - load(taps.inside, at)) * splat(0.5F / reach);
                store(load(paths.facing, start) + fall, paths.facing, start);
            }
            store(next, fill, at);
        }
        reached = reach;
    }
}

/// The share of diffuse light that gets through an optical depth.
HWY_INLINE Floats diffused(const CloudLighting& lighting, Floats depth) {
    return splat(1.0F) / (fused(depth, splat(diffusion_loss), splat(1.0F)) *
                          fused(depth, splat(lighting.absorption), splat(1.0F)));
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
    const CloudShape shape = field.shape;
    const CloudLighting lighting = field.lighting;
    const Probes& probes = lit.probes;
    read_field(shape, Grain::detail, lit.probes);
    Values overhead;
    read_profile(shape, *shape.overhead, probes, overhead);
    // Deep under a closed deck, all light has come from above, and the march to the key light is saved.
    Values unburied;
    for (std::size_t at = 0; at < probes.places.count; at += float_lanes) {
        store(saturate(
                  hn::NegMulAdd(load(overhead, at), splat(lighting.burial * shape.extinction), splat(1.6F))),
              unburied, at);
    }
    KeyPaths to_key;
    measure_to_key(field, probes, unburied, to_key);
    Values visibility;
    find_terrain_shadow(lighting, lit, visibility);

    const Floats one = splat(1.0F);
    for (std::size_t at = 0; at < probes.places.count; at += float_lanes) {
        const Vectors place = load(probes.places, at);
        const Floats extinction = load(probes.full_extinction, at);
        const Floats billow = load(probes.billow, at);
        const Floats firm = load(probes.firm, at);
        const Floats cosine = load(lit.cosine, at);

        // A crease sees little of the sky, but under a cloud it is where the cloud is thinnest.
        const Floats crease = fused(billow, splat(0.55F), load(probes.detail, at) * splat(0.45F));
        const Floats open =
            lerp(splat(0.7F), saturate(hn::NegMulAdd(crease, splat(1.3F), splat(1.25F))), firm);
        const Floats away =
            hn::Sqrt(fused(place.x, place.x, place.z * place.z)) * splat(1 / shape.softening_distance);
        const Floats underside = hn::NegMulAdd(firm * firm, splat(0.7F), one) / (away + one);
        const Floats hollow =
            (fused(load(probes.detail, at), splat(0.25F), billow) - splat(0.6F)) * underside;
        const Floats heap =
            (load(probes.level, at) - splat(neutral_heap_level)) * splat(lighting.heap_relief);
        const Floats depth_up =
            load(overhead, at) * extinction * exp2(fused(hollow, splat(-lighting.billow_relief), heap));
        const Floats from_above = diffused(lighting, depth_up);

        const Floats depth = load(to_key.metres, at) * extinction;
        const Floats once = transmitted(depth) * droplet_phase(cosine) * splat(0.25F);
        const Floats few_times =
            transmitted(depth * splat(0.33F)) * fused(phase_lobe(cosine, 0.5F), splat(0.08F), splat(0.43F));
        const Floats seeped = from_above * depth_up / (depth_up + splat(6.0F)) * splat(lighting.seeping);
        const Floats many_times = diffused(lighting, depth) / fused(depth, splat(0.17F), splat(3.3F));
        const Floats reached = load(unburied, at);
        // A surface that slants to the light catches less of it.
        const Floats caught = lerp(one, saturate(fused(load(to_key.facing, at), splat(0.75F), splat(0.35F))),
                                   firm * splat(0.8F));
        const Floats multiple = fused(few_times * reached, fused(open, splat(0.5F), splat(0.55F)) * caught,
                                      hn::Max(many_times * reached, seeped));
        const Floats key = fused(multiple, splat(lighting.multiple), once * reached) * load(visibility, at);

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
