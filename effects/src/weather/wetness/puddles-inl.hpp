// The water in hollows, its damp rims, and its rings and waves.

#if defined(RETRORASTER_WEATHER_PUDDLES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_WEATHER_PUDDLES_INL
#undef RETRORASTER_WEATHER_PUDDLES_INL
#else
#define RETRORASTER_WEATHER_PUDDLES_INL
#endif

#include "weather/wetness/detail_map-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::weather::HWY_NAMESPACE {

/// The puddles over a tile.
struct Pools {
    atmos::Values cover;
    atmos::Values murk;  ///< How much the mud hides the bottom.
    atmos::Colors mud;   ///< It counts where there is cover.
    std::uint64_t vectors;
};

inline HWY_NOINLINE void fill_hollow(WetTile& wet, const Hollow& hollow, Pools& pools) {
    const Puddles& puddles = wet.job.puddles;
    const Vectors center = splat(hollow.center - puddles.eye);
    const float water_level = 1.1F * std::sqrt(puddles.fill) - 0.1F;
    for (std::size_t at = 0; at < wet.count; at += float_lanes) {
        const Vectors way = load(wet.tile.position, at) - center;
        const auto along = [&](glm::vec2 axis)
                               HWY_ATTR { return fused(way.x, splat(axis.x), way.z * splat(axis.y)); };
        const Floats squared = fused(along(hollow.to_circle[0]), along(hollow.to_circle[0]),
                                     along(hollow.to_circle[1]) * along(hollow.to_circle[1]));
        const Floats headroom = load(wet.pooling, at) - hn::Abs(way.y);
        const float farthest = water_level + Hollow::rim;
        const FloatMask near = hn::And(squared<splat(farthest * farthest), headroom> splat(0.0F));
        if (!any(near)) {
            continue;
        }
        measure_pixels(wet, std::uint64_t{1} << (at / float_lanes));
        const Floats scale = splat(hollow.mottle_scale);
        const Floats bumps = sample(wet.job.maps.mottle, fused(way.x, scale, splat(hollow.mottle_place.x)),
                                    fused(way.z, scale, splat(hollow.mottle_place.y)));
        const Floats depth =
            splat(water_level) - fused(ramp_between(105, 215, bumps), splat(0.6F), hn::Sqrt(squared));
        const Floats lies = ramp_between(0, 0.04F, headroom) *
                            ramp_between(0.85F, 0.95F, load(wet.tile.geometric_normal.y, at));
        const Floats rim = ease(fused(depth, splat(1 / Hollow::rim), splat(1.0F))) * lies *
                           splat(std::min(8 * puddles.fill, 1.0F));
        const Floats edge = hn::Max(exp2(load(wet.coarseness, at)), splat(0.04F));
        const Floats cover =
            hn::IfThenElseZero(near, saturate(depth * splat(hollow.narrow_radius) / edge) * lies);
        put_own(near, hn::Max(load(wet.planes.wetness, at), rim), wet.planes.wetness, at);
        // The rim is dull mud, which sets the water off. A sheen would ring it with the sky's colour.
        const Floats silt = hn::IfThenElseZero(near, rim);
        store(lerp(load(wet.tile.albedo, at), splat(hollow.mud), silt * silt * splat(0.35F)), wet.tile.albedo,
              at);
        store(hn::Max(load(wet.least_roughness, at),
                      saturate(silt * splat(4.0F)) * damp_roughness(load(wet.planes.porosity, at))),
              wet.least_roughness, at);

        const std::uint64_t bit = std::uint64_t{1} << (at / float_lanes);
        if ((pools.vectors & bit) == 0) {
            pools.vectors |= bit;
            store(splat(0.0F), pools.cover, at);
            store(splat(0.0F), pools.murk, at);
            store(splat(glm::vec3(0)), pools.mud, at);
        }
        const Floats murk = cover * ramp_between(-0.05F, 0.25F, depth);
        const FloatMask deepest = murk > load(pools.murk, at);
        store(hn::Max(cover, load(pools.cover, at)), pools.cover, at);
        put_own(deepest, murk, pools.murk, at);
        store(select(deepest, splat(hollow.mud), load(pools.mud, at)), pools.mud, at);
    }
}

/// Wets the rims too.
inline HWY_NOINLINE void find_pools(WetTile& wet, Pools& pools) {
    const Puddles& puddles = wet.job.puddles;
    const Bounds bounds = bounds_of(wet.tile.position, wet.pooling);
    const auto overlaps = [&](std::size_t first, std::size_t axis, float low, float high) HWY_ATTR {
        const Floats place = load(&puddles.places[axis][first]);
        return hn::Max(splat(low) - place, place - splat(high)) < load(&puddles.reaches[axis][first]);
    };
    for (std::size_t first = 0; first < puddles.hollows.size(); first += float_lanes) {
        const FloatMask near = hn::And(hn::And(overlaps(first, 0, bounds.low.x, bounds.high.x),
                                               overlaps(first, 1, bounds.low.z, bounds.high.z)),
                                       lanes_before(puddles.hollows.size(), first));
        for (std::uint64_t left = simd::HWY_NAMESPACE::bits_of(floats, near); left != 0; left &= left - 1) {
            fill_hollow(wet, puddles.hollows[first + std::countr_zero(left)], pools);
        }
    }
}

/// Adds the normals of a map that lies on the ground. `turned` is how far a flipbook's page has gone over to
/// the next, and is only given for rings, which need rain.
inline HWY_NOINLINE void stir_water(const WetTile& wet, std::uint64_t vectors, const DetailReader& map,
                                    const Laying& laying, float strength, std::optional<float> turned,
                                    atmos::Triples& tilts) {
    atmos::Values scales;
    std::uint64_t shown = 0;
    for_vectors(strength > 0 ? vectors : 0, [&](std::size_t at) HWY_ATTR {
        const Floats scale = map.visibility(map.level_at(wet, at)) * splat(strength) *
                             (turned ? load(wet.planes.exposure, at) : splat(1.0F));
        store(scale, scales, at);
        shown |= bit_if_any(scale > splat(0.0F), at);
    });
    DetailChannels pages;
    map.read(wet, shown, wet.tile.position.x, wet.tile.position.z, laying, pages);
    for_vectors(shown, [&](std::size_t at) HWY_ATTR {
        const auto tilt = [&](std::size_t axis) HWY_ATTR {
            return tilt_in(
                       lerp(load(pages[axis], at), load(pages[axis + 2], at), splat(turned.value_or(0)))) *
                   load(scales, at);
        };
        add_tilt(tilt(0), tilt(1), laying.way, tilts.x, tilts.z, at);
    });
}

/// The flipbook of rings is read twice, turned and out of step, so that no pattern shows. The second comes
/// with heavy rain.
inline HWY_NOINLINE void add_rings_and_waves(const WetTile& wet, std::uint64_t vectors,
                                             atmos::Triples& tilts) {
    const WetJob& job = wet.job;
    const auto ring = [&](float lead, float size, const Laying& laying, float strength) HWY_ATTR {
        const float page = math::fract(job.ripple_phase + lead) * static_cast<float>(job.maps.ripples.size());
        const DetailReader rings(job.maps.ripples[static_cast<std::size_t>(page)],
                                 WaterMaps::ripple_span * size, 0.5F);
        stir_water(wet, vectors, rings, laying, strength / 2, math::fract(page), tilts);
    };
    const glm::vec2 eye = job.eye_in_maps;
    ring(0, 1, {{1, 0}, eye}, job.puddles.rings);
    ring(0.47F, 0.8F, {{0, 1}, {eye.y, -eye.x}}, 2 * job.puddles.rings - 1);
    const DetailReader waves(job.maps.waves, WaterMaps::wave_span);
    for (const WaveTrain& train : job.puddles.waves) {
        stir_water(wet, vectors, waves, {train.way, train.shift}, train.slope, {}, tilts);
    }
}

inline HWY_NOINLINE void flood_pools(WetTile& wet, const Pools& pools) {
    atmos::SurfaceTile& tile = wet.tile;
    atmos::Triples tilts;
    std::uint64_t vectors = 0;
    for (std::uint64_t left = pools.vectors; left != 0; left &= left - 1) {
        const std::size_t at = std::countr_zero(left) * float_lanes;
        store(splat(glm::vec3(0, 1, 0)), tilts, at);
        vectors |= bit_if_any(load(pools.cover, at) > splat(0.0F), at);
    }
    add_rings_and_waves(wet, vectors, tilts);
    for (; vectors != 0; vectors &= vectors - 1) {
        const std::size_t at = std::countr_zero(vectors) * float_lanes;
        const Floats cover = load(pools.cover, at);
        const Vectors normal = load(tile.normal, at);
        // Rings too small to see blur the mirror instead.
        const Floats blur = ramp_between(-6, -3, load(wet.coarseness, at)) * load(wet.planes.exposure, at);
        const Floats roughness = fused(blur, splat(0.08F * wet.job.puddles.rings), splat(0.02F));
        store(select(cover > splat(0.0F), unit_or(lerp(normal, load(tilts, at), cover), normal), normal),
              tile.normal, at);
        store(lerp(load(tile.roughness, at), roughness, cover), tile.roughness, at);
        store(lerp(load(tile.metallic, at), splat(0.0F), cover), tile.metallic, at);
        store(lerp(load(tile.albedo, at), load(pools.mud, at), load(pools.murk, at) * splat(0.9F)),
              tile.albedo, at);
    }
}

}  // namespace rr::fx::weather::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
