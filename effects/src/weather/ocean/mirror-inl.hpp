// What the water mirrors: the sky, things on the screen, and the lights.

#if defined(RETRORASTER_OCEAN_MIRROR_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_OCEAN_MIRROR_INL
#undef RETRORASTER_OCEAN_MIRROR_INL
#else
#define RETRORASTER_OCEAN_MIRROR_INL
#endif

#include "atmosphere/fog/lamp_light-inl.hpp"
#include "atmosphere/geometry/arriving_light-inl.hpp"
#include "weather/lighting/light_sources.hpp"
#include "weather/ocean/facets-inl.hpp"
#include "weather/reflections/screen_march-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::weather::ocean::HWY_NAMESPACE {

namespace on_screen = weather::HWY_NAMESPACE;

/// The light on the Facets.
struct Sheen {
    atmos::Triples normal;
    Lobes lobes;
    Values reflectance;
    Values to_sky;             ///< The part of that for which the screen has nothing.
    Values key;                ///< The share of the key light that arrives.
    atmos::Colors mirrored;    ///< Already times the reflectance.
    atmos::Colors irradiance;  ///< As the radiance of level white.
};

/// Schlick's, for water.
HWY_INLINE Floats reflectance_at(Floats cosine) {
    const Floats rest = splat(1.0F) - cosine;
    const Floats squared = rest * rest;
    return fused(squared * squared, rest * splat(0.98F), splat(0.02F));
}

HWY_INLINE Vectors normal_of(Floats slope_x, Floats slope_z) {
    const Floats y = splat(1.0F) / hn::Sqrt(fused(slope_x, slope_x, fused(slope_z, slope_z, splat(1.0F))));
    return {hn::Neg(slope_x) * y, y, hn::Neg(slope_z) * y};
}

/// Waves hide their backs, so the facets that show lean towards the eye: the more so, the lower it is.
inline HWY_NOINLINE void aim_mirror(const Facets& facets, Sheen& sheen) {
    sheen.lobes.count = facets.position.count;
    for (std::size_t at = 0; at < sheen.lobes.count; at += float_lanes) {
        const Vectors to_eye = load(facets.to_eye, at);
        const Vectors normal = normal_of(load(facets.slope_x, at), load(facets.slope_z, at));
        const Floats variance = load(facets.variance, at) * splat(0.5F);
        const Floats deviation = hn::Sqrt(variance);
        const Floats facing = dot(normal, to_eye);
        const Floats lean = variance / fused(deviation, splat(0.8F), hn::Max(facing, splat(1e-4F))) +
                            hn::Max(hn::Neg(facing), splat(0.0F));
        const Vectors leaning = fused(to_eye, lean, normal);
        const Vectors seen = leaning * (splat(1.0F) / atmos::HWY_NAMESPACE::length_of(leaning));
        const Floats cosine = saturate(dot(seen, to_eye));
        const Vectors mirror = seen * (cosine + cosine) - to_eye;
        // A ray that goes down meets the next wave, and comes up again.
        store({mirror.x, hn::Max(hn::Abs(mirror.y), splat(0.01F)), mirror.z}, sheen.lobes.direction, at);
        store(hn::Sqrt(deviation * splat(0.6F)), sheen.lobes.roughness, at);
        store(normal, sheen.normal, at);
        const Floats reflectance = hn::IfThenElseZero(
            load(facets.depth, at) > splat(0.0F), reflectance_at(hn::Min(cosine + deviation, splat(1.0F))));
        store(reflectance, sheen.reflectance, at);
        store(reflectance, sheen.to_sky, at);
        store(splat(glm::vec3(0)), sheen.mirrored, at);
    }
}

/// From below, the sky shows through Snell's window, and outside it the surface mirrors the murk.
inline HWY_NOINLINE void aim_through(const ShadeJob& job, const Facets& facets, Sheen& sheen) {
    constexpr float index = 1.333F;
    sheen.lobes.count = facets.position.count;
    for (std::size_t at = 0; at < sheen.lobes.count; at += float_lanes) {
        const Vectors ray = load(facets.to_eye, at) * splat(-1.0F);
        const Vectors normal = normal_of(load(facets.slope_x, at), load(facets.slope_z, at));
        const Floats cosine = saturate(dot(normal, ray));
        const Floats beyond = hn::Sqrt(
            hn::Max(fused(cosine * cosine, splat(index * index), splat(1 - index * index)), splat(0.0F)));
        const Floats passed = splat(1.0F) - reflectance_at(hn::Min(beyond, splat(1.0F)));
        store(fused(normal, hn::NegMulAdd(cosine, splat(index), beyond), ray * splat(index)),
              sheen.lobes.direction, at);
        store(splat(0.2F), sheen.lobes.roughness, at);
        store(passed, sheen.to_sky, at);
        store(splat(job.murk) * ((splat(1.0F) - passed) * fused(cosine, splat(1.5F), splat(1.0F))),
              sheen.mirrored, at);
    }
}

/// For each block of a facet and the one below it, the value at one that has water.
inline HWY_NOINLINE void pick_from_blocks(const Facets& facets, const atmos::Triples& each,
                                          atmos::Triples& blocks) {
    for (std::size_t at = 0; at < facets.position.count / 2; at += float_lanes) {
        const std::size_t upper = at + at / Facets::row_length * Facets::row_length;
        store(select(load(facets.depth, upper) > splat(0.0F), load(each, upper),
                     load(each, upper + Facets::row_length)),
              blocks, at);
    }
}

HWY_INLINE Floats spread_from_blocks(const Values& blocks, std::size_t at) {
    return load(blocks, at / (2 * Facets::row_length) * Facets::row_length + at % Facets::row_length);
}

inline HWY_NOINLINE void shadow_water(const ShadeJob& job, const atmos::Points& blocks, Sheen& sheen) {
    Values visibility;
    std::fill_n(visibility.begin(), blocks.count + float_lanes, 1.0F);
    shadow_key(job.surroundings.occluders, blocks, visibility);
    for (std::size_t at = 0; at < sheen.lobes.count; at += float_lanes) {
        store(spread_from_blocks(visibility, at), sheen.key, at);
    }
}

/// A ray is traced for each block. Each facet takes its length along its own direction, so ripples stay
/// sharp.
inline HWY_NOINLINE void mirror_screen(const ShadeJob& job, const Facets& facets, const atmos::Points& blocks,
                                       Sheen& sheen) {
    constexpr int steps = 9;
    // Past this variance nothing could be made out, and under this reflectance nothing would show.
    constexpr float blurred = 0.022F;
    constexpr float faint = 0.03F;
    const Screen& screen = *job.screen;
    const Floats in_sea = splat(job.screen_share);
    atmos::Triples aims;
    for (std::size_t at = 0; at < sheen.lobes.count; at += float_lanes) {
        const Floats share = lerp(in_sea, splat(1.0F), load(facets.sites.fresh, at)) *
                             falling(load(facets.variance, at), blurred / 2, blurred) *
                             (splat(1.0F) - falling(load(sheen.reflectance, at), faint, 2 * faint));
        store(load(sheen.lobes.direction, at) * share, aims, at);
    }
    atmos::Triples block_aims;
    pick_from_blocks(facets, aims, block_aims);
    Values lengths;
    FloatMask found = hn::FirstN(floats, 0);
    for (std::size_t at = 0; at < blocks.count; at += float_lanes) {
        // A little low, so that the outlines are the facets' and not the blocks'.
        Vectors aim = load(block_aims, at);
        aim.y = aim.y * splat(0.8F);
        const FloatMask wanted = aim.y > splat(0.0F);
        Floats length = splat(0.0F);
        if (any(wanted)) {
            Vectors origin = load(blocks, at);
            origin.y = fused(atmos::HWY_NAMESPACE::length_of(origin), splat(2 * screen.pixel_size), origin.y);
            const Vectors way = unit_or(aim, splat(glm::vec3(0, 1, 0)));
            length = on_screen::march(screen, {origin, way, wanted, splat(0.0F)}, steps);
            length = hn::IfThenElseZero(hn::And(wanted, length < splat(on_screen::skyward)), length);
            if (any(length > splat(0.0F))) {  // Another wave would only pass the sky on.
                const Vectors hit = on_screen::seen_by(screen.now, fused(way, length, origin));
                const Floats gap = on_screen::depth_at(job.gaps, hit.x, hit.y);
                length =
                    hn::IfThenZeroElse(hn::And(splat(0.0F) < gap, gap < splat(raster::no_depth)), length);
            }
        }
        store(length, lengths, at);
        found = hn::Or(found, length > splat(0.0F));
    }
    for (std::size_t at = 0; any(found) && at < sheen.lobes.count; at += float_lanes) {
        const Floats length = spread_from_blocks(lengths, at);
        if (any(length > splat(0.0F))) {
            const Vectors direction = load(sheen.lobes.direction, at);
            const auto seen =
                on_screen::light_on_screen(screen, load(facets.position, at), direction, length);
            // Unseen ripples blend what is far off with the sky above it.
            const Floats weight = load(sheen.reflectance, at) * load(aims.y, at) / direction.y *
                                  fused(falling(length, 10, 100), splat(0.35F), splat(0.65F));
            store(seen.light * weight, sheen.mirrored, at);
            store(hn::NegMulAdd(seen.share, weight, load(sheen.to_sky, at)), sheen.to_sky, at);
        }
    }
}

/// The radiance towards the eye from a light of strength 1, by Cox and Munk's Gaussian slopes.
HWY_INLINE Floats glitter(const Vectors& normal, const Vectors& to_eye, const Vectors& to_light,
                          Floats variance) {
    const Vectors half = to_eye + to_light;
    const Floats squared = hn::Max(dot(half, half), splat(1e-6F));
    const Floats along = hn::Max(dot(normal, half), splat(1e-3F));
    const Floats secant_squared = hn::Min(squared / (along * along), splat(50.0F));
    const Floats per_variance = splat(1.0F) / variance;
    return transmitted((secant_squared - splat(1.0F)) * per_variance) * per_variance * secant_squared *
           secant_squared * reflectance_at(hn::Min(hn::Sqrt(squared) * splat(0.5F), splat(1.0F))) /
           fused(hn::Max(dot(normal, to_eye), splat(0.0F)), splat(4.0F), splat(0.5F));
}

inline HWY_NOINLINE void add_daylight(const ShadeJob& job, const Facets& facets, Sheen& sheen) {
    const atmos::OutdoorLight& light = job.surroundings.light;
    const Vectors to_key = splat(light.to_key);
    const Vectors direct = splat(light.at_ground.direct);
    const Floats risen = splat(math::smoothstep(-0.01F, 0.02F, light.to_key.y));
    for (std::size_t at = 0; at < sheen.lobes.count; at += float_lanes) {
        const Vectors normal = load(sheen.normal, at);
        const Floats key = load(sheen.key, at) * risen;
        store(fused(direct, key * hn::Max(dot(normal, to_key), splat(0.0F)), splat(light.at_ground.above)),
              sheen.irradiance, at);
        if (any(key > splat(0.0F))) {
            const Floats glint = glitter(normal, load(facets.to_eye, at), to_key,
                                         load(facets.variance, at) + splat(job.key_variance));
            store(fused(direct, glint * key, load(sheen.mirrored, at)), sheen.mirrored, at);
        }
    }
}

/// Its streak runs on well past its range, since it lies nearer to the eye than to the lamp.
inline HWY_NOINLINE void add_lamplight(const atmos::ShadowedLamp& lamp, const Facets& facets, Sheen& sheen) {
    atmos::PlacedLamp far = static_cast<const atmos::PlacedLamp&>(lamp);
    far.range *= highlight_reach;
    Values visibility;
    std::ranges::fill(visibility, 1.0F);
    if (lamp.shadow != nullptr) {
        lamp.shadow->shade(facets.position, visibility);
    }
    for (std::size_t at = 0; at < sheen.lobes.count; at += float_lanes) {
        const Vectors point = load(facets.position, at);
        const LampLight reaching = lamp_light(far, point);
        const Floats strength =
            hn::IfThenElseZero(reaching.to_lamp.y > splat(0.0F), reaching.strength) * load(visibility, at);
        if (!any(strength > splat(0.0F))) {
            continue;
        }
        const Vectors offset = splat(far.position) - point;
        const Floats glint = glitter(load(sheen.normal, at), load(facets.to_eye, at), reaching.to_lamp,
                                     load(facets.variance, at) + splat(0.002F));
        store(fused(splat(far.color), strength * glint, load(sheen.mirrored, at)), sheen.mirrored, at);
        store(fused(splat(far.color),
                    strength * reaching.to_lamp.y * splat(0.4F) * lamp_window(lamp, dot(offset, offset)),
                    load(sheen.irradiance, at)),
              sheen.irradiance, at);
    }
}

HWY_INLINE void light_facets(const ShadeJob& job, const Facets& facets, Sheen& sheen) {
    aim_mirror(facets, sheen);
    atmos::Points blocks;
    blocks.count = facets.position.count / 2;
    pick_from_blocks(facets, facets.position, blocks);
    shadow_water(job, blocks, sheen);
    if (job.screen != nullptr && (job.screen_share > 0 || facets.sites.any_fresh)) {
        mirror_screen(job, facets, blocks, sheen);
    }
    job.sky->add_light(sheen.lobes, sheen.to_sky, sheen.mirrored);
    add_daylight(job, facets, sheen);
    const Bounds bounds = job.lamps.empty() ? Bounds{} : bounds_of(facets.position, facets.depth);
    for (const atmos::ShadowedLamp& lamp : job.lamps) {
        if (atmos::reaches(lamp.position + (lamp.center - lamp.position) * highlight_reach,
                           lamp.radius * highlight_reach, bounds)) {
            add_lamplight(lamp, facets, sheen);
        }
    }
}

}  // namespace rr::fx::weather::ocean::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
