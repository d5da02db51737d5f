// The water in hollows, its damp rims, and its rings and waves.

#if defined(RETRORASTER_WEATHER_PUDDLES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_WEATHER_PUDDLES_INL
#undef RETRORASTER_WEATHER_PUDDLES_INL
#else
#define RETRORASTER_WEATHER_PUDDLES_INL
#endif

#include "weather/wetness/wet_tile-inl.hpp"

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

        const std::uint64_t bit = std::uint64_t{1} << (at / float_lanes);
        if ((pools.vectors & bit) == 0) {
            pools.vectors |= bit;
            store(splat(0.0F), pools.cover, at);
            store(splat(0.0F), pools.murk, at);
            store(splat(glm::vec3(0)), pools.mud, at);
        }
        const Floats murk = cover * ramp_between(-0.1F, 0.4F, depth);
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

/// The flipbook is read twice, turned and out of step, so that no pattern shows. The second comes with heavy
/// rain.
inline HWY_NOINLINE void add_ring_tilts(const WetTile& wet, std::uint64_t vectors, atmos::Triples& tilts) {
    const WetJob& job = wet.job;
    for (const bool second : {false, true}) {
        const float strength =
            0.5F * (second ? std::max(2 * job.puddles.rings - 1, 0.0F) : job.puddles.rings);
        const float page = math::fract(job.ripple_phase + (second ? 0.47F : 0)) *
                           static_cast<float>(job.maps.ripples.size());
        const DetailReader rings(job.maps.ripples[static_cast<std::size_t>(page)],
                                 WaterMaps::ripple_span * (second ? 0.8F : 1));
        for (std::uint64_t left = strength > 0 ? vectors : 0; left != 0; left &= left - 1) {
            const std::size_t at = std::countr_zero(left) * float_lanes;
            const Floats level = rings.level_at(wet, at) - splat(0.5F);
            const Floats scale = rings.visibility(level) * load(wet.planes.exposure, at) * splat(strength);
            const Floats x = load(wet.tile.position.x, at) + splat(job.eye_in_maps.x);
            const Floats z = load(wet.tile.position.z, at) + splat(job.eye_in_maps.y);
            const auto pages = second ? rings.read(z, x, level) : rings.read(x, z, level);
            for (std::size_t axis = 0; axis < 2; ++axis) {
                atmos::Values& plane = (axis == 0) == second ? tilts.z : tilts.x;
                const Floats tilt =
                    tilt_in(lerp(pages[axis], pages[axis + 2], splat(page - std::floor(page))));
                store(fused(tilt, scale, load(plane, at)), plane, at);
            }
        }
    }
}

inline HWY_NOINLINE void add_wave_tilts(const WetTile& wet, std::uint64_t vectors, atmos::Triples& tilts) {
    const DetailReader waves(wet.job.maps.waves, WaterMaps::wave_span);
    for (const WaveTrain& train : wet.job.puddles.waves) {
        const Vectors along = splat(glm::vec3(train.way.x, 0, train.way.y));
        const Vectors across = splat(glm::vec3(-train.way.y, 0, train.way.x));
        for (std::uint64_t left = train.slope > 0 ? vectors : 0; left != 0; left &= left - 1) {
            const std::size_t at = std::countr_zero(left) * float_lanes;
            const Vectors position = load(wet.tile.position, at);
            const Floats level = waves.level_at(wet, at);
            const Floats scale = waves.visibility(level) * splat(train.slope);
            const auto wave = waves.read(dot(position, along) + splat(train.shift.x),
                                         dot(position, across) + splat(train.shift.y), level);
            store(fused(along, tilt_in(wave[0]) * scale,
                        fused(across, tilt_in(wave[1]) * scale, load(tilts, at))),
                  tilts, at);
        }
    }
}

inline HWY_NOINLINE void flood_pools(WetTile& wet, const Pools& pools) {
    atmos::SurfaceTile& tile = wet.tile;
    atmos::Triples tilts;
    std::uint64_t vectors = 0;
    for (std::uint64_t left = pools.vectors; left != 0; left &= left - 1) {
        const std::size_t at = std::countr_zero(left) * float_lanes;
        store(splat(glm::vec3(0, 1, 0)), tilts, at);
        vectors |= any(load(pools.cover, at) > splat(0.0F)) ? std::uint64_t{1} << (at / float_lanes) : 0;
    }
    add_ring_tilts(wet, vectors, tilts);
    add_wave_tilts(wet, vectors, tilts);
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
