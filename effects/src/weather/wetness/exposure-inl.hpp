// How much rain reaches each pixel: by the rain shadow, or by the body that it belongs to.

#if defined(RETRORASTER_WEATHER_EXPOSURE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_WEATHER_EXPOSURE_INL
#undef RETRORASTER_WEATHER_EXPOSURE_INL
#else
#define RETRORASTER_WEATHER_EXPOSURE_INL
#endif

#include "weather/wetness/rain_shadow.hpp"
#include "weather/wetness/wet_tile-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::weather::HWY_NAMESPACE {

/// The middle pixel of each run of a tile's, which stands for the others where nothing changes.
struct Scouts {
    static constexpr std::size_t run = 8;

    atmos::Points points;
    atmos::Values open;

    /// For the pixels' vector at `at`, what one of these planes has for each lane's run.
    static HWY_INLINE Floats spread(const atmos::Values& plane, std::size_t at) {
        static_assert(float_lanes <= 2 * run);
        const Floats first = splat(plane[at / run]);
        return float_lanes > run ? hn::IfThenElse(hn::FirstN(floats, run), first, splat(plane[at / run + 1]))
                                 : first;
    }
};

inline HWY_NOINLINE void send_scouts(const WetTile& wet, const atmos::Values& lifts, Scouts& scouts) {
    const atmos::SurfaceTile& tile = wet.tile;
    scouts.points.count = (wet.count + Scouts::run - 1) / Scouts::run;
    for (std::size_t at = 0; at < scouts.points.count; at += float_lanes) {
        const Ints pixels = hn::Min(
            hn::Iota(ints, static_cast<int>(at)) * splat_int(Scouts::run) + splat_int(Scouts::run / 2),
            splat_int(static_cast<int>(wet.count) - 1));
        const auto pick = [&](const atmos::Values& plane)
                              HWY_ATTR { return hn::GatherIndex(floats, plane.data(), pixels); };
        const auto pick_three = [&](const atmos::Triples& planes) HWY_ATTR {
            return Vectors{pick(planes.x), pick(planes.y), pick(planes.z)};
        };
        store(fused(pick_three(tile.geometric_normal), pick(lifts), pick_three(tile.position)), scouts.points,
              at);
        store(splat(1.0F), scouts.open, at);
    }
    wet.job.shadow->shade(scouts.points, scouts.open);
}

/// Multiplies `exposure` by the rain that reaches so many metres in front of each pixel. A pixel whose scout
/// is clear of any edge, and within `trust` times its distance from the eye, takes the scout's word. The rest
/// read the map, from dithered places.
inline HWY_NOINLINE void shade_in_front(const WetTile& wet, const atmos::Values& lifts, float trust,
                                        atmos::Values& exposure) {
    const atmos::SurfaceTile& tile = wet.tile;
    Scouts scouts;
    send_scouts(wet, lifts, scouts);
    atmos::Points moved;
    atmos::Values asked;
    std::uint64_t unsure = 0;
    for (std::size_t at = 0; at < wet.count; at += float_lanes) {
        const auto scouted = [&](const atmos::Values& plane) HWY_ATTR { return Scouts::spread(plane, at); };
        const Vectors face = load(tile.geometric_normal, at);
        const Vectors point = fused(face, load(lifts, at), load(tile.position, at));
        const Vectors gap =
            point - Vectors{scouted(scouts.points.x), scouted(scouts.points.y), scouted(scouts.points.z)};
        const Floats word = scouted(scouts.open);
        const FloatMask sure =
            hn::And(dot(gap, gap) < fused(dot(point, point), splat(trust * trust), splat(1e-3F)),
                    hn::Abs(word - splat(0.5F)) > splat(0.48F));
        const FloatMask asks = hn::AndNot(sure, load(exposure, at) > splat(0.0F));
        put_own(hn::And(sure, word < splat(0.5F)), splat(0.0F), exposure, at);
        if (any(asks)) {
            const Floats dither = load(wet.dither, at) - splat(0.5F);
            const Floats spread = face.y * face.y * splat(0.16F);
            const Vectors aside{dither * spread, splat(0.0F),
                                (fraction_of(dither * splat(13.0F)) - splat(0.5F)) * spread};
            store(fused(face, hn::MulSub(dither * splat(0.5F), load(lifts, at), dot(aside, face)),
                        point + aside),
                  moved, moved.count);
            store(hn::IfThenElseZero(asks, splat(1.0F)), asked, moved.count);
            moved.count += float_lanes;
            unsure |= std::uint64_t{1} << (at / float_lanes);
        }
    }
    if (unsure == 0) {
        return;
    }
    atmos::Values open;
    std::copy_n(asked.begin(), moved.count, open.begin());
    wet.job.shadow->shade(moved, open);
    for (std::size_t answer = 0; unsure != 0; unsure &= unsure - 1, answer += float_lanes) {
        const std::size_t at = std::countr_zero(unsure) * float_lanes;
        put_own(
            load(asked, answer) > splat(0.0F),
            load(exposure, at) * ramp_between(RainShadow::fringe, 1 - RainShadow::fringe, load(open, answer)),
            exposure, at);
    }
}

/// Eddies and splashes leave a sheltered wall damp, in runs, if the open air is near. Wind carries them
/// further. `damp` comes in as 1 where the rain shadow counts.
inline HWY_NOINLINE void dampen_walls(WetTile& wet, atmos::Values& damp) {
    const WetJob& job = wet.job;
    const atmos::SurfaceTile& tile = wet.tile;
    const glm::vec3 drift = glm::vec3(job.fall.x, 0, job.fall.z) * (-3 / job.fall.y);
    const Floats least_reach = splat(0.45F + 0.6F * glm::length(drift));
    atmos::Values reaches;
    FloatMask found = hn::FirstN(floats, 0);
    for (std::size_t at = 0; at < wet.count; at += float_lanes) {
        const Vectors face = load(tile.geometric_normal, at);
        Floats most = ramp_between(0.5F, 0.3F, hn::Abs(face.y)) * load(damp, at);
        const FloatMask gains = most > load(wet.planes.exposure, at);
        if (any(gains)) {
            const Vectors place =
                load(tile.position, at) +
                splat(glm::vec3(job.eye_in_maps.x, tile.set->settings().eye.y, job.eye_in_maps.y));
            const Floats along = hn::IfThenElse(hn::Abs(face.x) > hn::Abs(face.z), place.z, place.x);
            const Floats runs = sample(job.maps.mottle, along * splat(64.0F), place.y * splat(7.0F));
            most = most * fused(ramp_between(70, 190, runs), splat(0.35F), splat(0.5F));
            found = hn::Or(found, gains);
        }
        store(hn::IfThenElseZero(gains, most), damp, at);
        store(clamp(least_reach + dot(face, splat(drift)), splat(0.45F), splat(1.5F)), reaches, at);
    }
    if (any(found)) {
        shade_in_front(wet, reaches, 0.06F, damp);
        for (std::size_t at = 0; at < wet.count; at += float_lanes) {
            store(hn::Max(load(wet.planes.exposure, at), load(damp, at)), wet.planes.exposure, at);
        }
    }
}

/// Multiplies the exposure. Steep faces lie along the rain, where the map cannot tell them from their
/// surroundings, so they are read from further in front than level ones.
inline HWY_NOINLINE void read_rain_shadow(WetTile& wet) {
    atmos::Values lifts;
    atmos::Values on_walls;
    Floats most = splat(0.0F);
    Floats most_on_walls = most;
    for (std::size_t at = 0; at < wet.count; at += float_lanes) {
        const Vectors position = load(wet.tile.position, at);
        const Floats range = hn::Max(hn::Max(hn::Abs(position.x), hn::Abs(position.y)), hn::Abs(position.z));
        const Floats level = hn::Abs(load(wet.tile.geometric_normal.y, at));
        const Floats texel = clamp(range * splat(0.012F), splat(0.1F), splat(0.8F));
        const Floats wanted = load(wet.planes.exposure, at);
        store(texel * fused(level, splat(-1.05F), splat(1.55F)), lifts, at);
        store(wanted, on_walls, at);
        most = hn::Max(most, wanted);
        most_on_walls = hn::Max(most_on_walls, hn::IfThenElseZero(level < splat(0.5F), wanted));
    }
    if (any(most > splat(0.0F))) {
        shade_in_front(wet, lifts, 0.025F, wet.planes.exposure);
    }
    if (any(most_on_walls > splat(0.0F))) {
        dampen_walls(wet, on_walls);
    }
}

/// `place` is in the body's box.
inline HWY_NOINLINE Floats between_thirds(const SoakedBody::Thirds& thirds, const Vectors& place) {
    const auto through = [](Floats first, Floats second, Floats third, Floats share) HWY_ATTR {
        return lerp(lerp(first, second, ramp_between(1.0F / 6, 0.5F, share)), third,
                    ramp_between(0.5F, 5.0F / 6, share));
    };
    const auto row = [&](std::size_t z) HWY_ATTR {
        return through(splat(thirds[z][0]), splat(thirds[z][1]), splat(thirds[z][2]), place.x);
    };
    return through(row(0), row(1), row(2), place.z);
}

/// Writes the exposure and the wetness.
inline HWY_NOINLINE void wet_from_body(WetTile& wet, const Coat& coat) {
    const SoakedBody& body = *coat.body;
    const float water = body.described.water_level.value_or(-atmos::endless) - wet.tile.set->settings().eye.y;
    coat.for_each(wet.tile, [&](std::size_t at, FloatMask own) HWY_ATTR {
        const Vectors position = load(wet.tile.position, at);
        const Vectors place = transformed(body.to_box, position, body.eye_in_box);
        // Undersides get only what runs round to them.
        const Floats facing = ramp_between(-1.6F, -0.2F, load(wet.tile.normal.y, at));
        Floats wetness = hn::Max(between_thirds(body.wetness, place) * facing,
                                 ramp_between(0.02F, 0, position.y - splat(water)));
        if (body.most_soaking > 0) {
            const CellPlace band = CellPlace::clamped(
                fused(place.y, splat(float{SoakedBody::bands}), splat(-0.5F)), SoakedBody::bands);
            wetness =
                hn::Max(wetness, lerp(hn::GatherIndex(floats, body.soaking.data(), band.cell),
                                      hn::GatherIndex(floats, &body.soaking[1], band.cell), band.fraction));
        }
        put_own(own, between_thirds(body.exposure, place), wet.planes.exposure, at);
        put_own(own, wetness, wet.planes.wetness, at);
    });
}

}  // namespace rr::fx::weather::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
