// How much rain reaches each pixel of what stands still, by the rain shadow.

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

/// What the rain shadow says of some picked pixels.
struct Shelter {
    atmos::Values exposure;  ///< It comes in as 1 for those that ask.
    atmos::Values doubt;     ///< Above 0 near an edge, where the pixels round one may differ from it.
    atmos::Values dither;    ///< From -0.5 to 0.5.
};

/// As Occluder::shade(), which takes as long for a vector with one point that asks as for a full one.
inline HWY_NOINLINE void shade_askers(const WetJob& job, const atmos::Points& points, atmos::Values& open) {
    atmos::Points askers;
    atmos::Values answers;
    std::array<std::uint16_t, atmos::batch_capacity + 1> places;
    std::size_t count = 0;
    for (std::size_t i = 0; i < points.count; ++i) {
        askers.x[count] = points.x[i];
        askers.y[count] = points.y[i];
        askers.z[count] = points.z[i];
        answers[count] = open[i];
        places[count] = static_cast<std::uint16_t>(i);
        count += open[i] > 0 ? 1 : 0;
    }
    askers.count = count;
    if (count != 0) {
        job.shadow->shade(askers, answers);
    }
    for (std::size_t i = 0; i < count; ++i) {
        open[places[i]] = answers[i];
    }
}

/// Whether a reading of the map lies in the soft edge of a shadow.
HWY_INLINE FloatMask is_at_edge(Floats open) {
    return hn::Abs(open - splat(0.42F)) < splat(0.38F);
}

/// Splashes carry a little way in, so the ground is nearly as wet at the foot of what stands on it.
HWY_INLINE Floats exposure_of(Floats open) {
    const Floats share = ramp_between(RainShadow::fringe, 0.82F, open);
    return share * (splat(2.0F) - share);
}

/// Steep faces lie along the rain, where the map cannot tell them from their surroundings, so they are read
/// from further in front than level ones.
inline HWY_NOINLINE void shade_picked(const WetJob& job, const PickedPixels& picked, Shelter& shelter) {
    atmos::Points moved;
    moved.count = picked.position.count;
    for (std::size_t at = 0; at < moved.count; at += float_lanes) {
        const Vectors position = load(picked.position, at);
        const Vectors face = load(picked.face, at);
        const Floats dither = load(shelter.dither, at);
        const Floats texel = clamp(box_range(position) * splat(0.012F), splat(0.1F), splat(0.8F));
        const Floats lift = texel * fused(hn::Abs(face.y), splat(-1.05F), splat(1.55F));
        const Floats spread = face.y * face.y * splat(0.16F);
        const Floats across = dither * splat(13.0F);
        const Vectors aside{dither * spread, splat(0.0F), (across - hn::Round(across)) * spread};
        store(fused(face, fused(dither * splat(0.5F), lift, lift) - dot(aside, face), position + aside),
              moved, at);
    }
    shade_askers(job, moved, shelter.exposure);
    for (std::size_t at = 0; at < moved.count; at += float_lanes) {
        const Floats open = load(shelter.exposure, at);
        store(hn::IfThenElseZero(is_at_edge(open), splat(1.0F)), shelter.doubt, at);
        store(exposure_of(open), shelter.exposure, at);
    }
}

/// Eddies and splashes leave a sheltered wall damp, in runs, if the open air is near. Wind carries them
/// further. On the ground, water seeps beneath whatever is lower than a door.
inline HWY_NOINLINE void dampen_sheltered(const WetTile& wet, const PickedPixels& picked,
                                          const atmos::Values& asks, Shelter& shelter) {
    constexpr float dampest = 0.85F;
    constexpr float door = 2;
    const WetJob& job = wet.job;
    const glm::vec3 drift = glm::vec3(job.fall.x, 0, job.fall.z) * (-3 / job.fall.y);
    const Floats least_reach = splat(0.45F + 0.6F * glm::length(drift));
    atmos::Points moved;
    atmos::Values open;
    atmos::Values kinds;
    moved.count = picked.position.count;
    for (std::size_t i = 0; i < moved.count; ++i) {
        kinds[i] = wet.kind[picked.pixel[i]];
    }
    const auto seeps = [&](std::size_t at) HWY_ATTR {
        return hn::And(load(kinds, at) == splat(static_cast<float>(PixelKind::ground)),
                       load(picked.face.y, at) > splat(0.5F));
    };
    FloatMask found = hn::FirstN(floats, 0);
    for (std::size_t at = 0; at < moved.count; at += float_lanes) {
        const Vectors face = load(picked.face, at);
        const FloatMask gains = hn::And(hn::Or(hn::Abs(face.y) < splat(0.5F), seeps(at)),
                                        load(shelter.exposure, at) < load(asks, at) * splat(dampest));
        const Floats reach = clamp(least_reach + dot(face, splat(drift)), splat(0.45F), splat(1.5F));
        const Vectors away = face * fused(load(shelter.dither, at) * splat(0.5F), reach, reach);
        store(load(picked.position, at) + select(seeps(at), splat(glm::vec3(0, door, 0)), away), moved, at);
        store(hn::IfThenElseZero(gains, splat(1.0F)), open, at);
        found = hn::Or(found, hn::And(gains, lanes_before(moved.count, at)));
    }
    if (!any(found)) {
        return;
    }
    shade_askers(job, moved, open);
    const Vectors eye =
        splat(glm::vec3(job.eye_in_maps.x, wet.tile.set->settings().eye.y, job.eye_in_maps.y));
    for (std::size_t at = 0; at < moved.count; at += float_lanes) {
        const FloatMask damp = load(open, at) > splat(RainShadow::fringe);
        if (!any(damp)) {
            continue;
        }
        const Vectors face = load(picked.face, at);
        const Vectors position = load(picked.position, at);
        const Vectors place = position + eye;
        const FloatMask level = seeps(at);
        const Floats along =
            hn::IfThenElse(hn::AndNot(level, hn::Abs(face.x) > hn::Abs(face.z)), place.z, place.x);
        const Floats runs = sample(job.maps.mottle, along * splat(32.0F),
                                   hn::IfThenElse(level, place.z * splat(32.0F), place.y * splat(3.5F)));
        const Floats most = hn::IfThenElse(level, splat(0.85F), ramp_between(0.5F, 0.3F, hn::Abs(face.y))) *
                            fused(ramp_between(70, 190, runs), splat(dampest - 0.5F), splat(0.5F));
        const Floats reached = ramp_between(RainShadow::fringe, 1 - RainShadow::fringe, load(open, at));
        put_own(damp, hn::Max(load(shelter.exposure, at), most * reached), shelter.exposure, at);
        // Nearby, the runs are wider than a block.
        put_own(hn::And(damp, box_range(position) < splat(10.0F)), splat(1.0F), shelter.doubt, at);
    }
}

inline HWY_NOINLINE void read_shelter(const WetTile& wet, const PickedPixels& picked, Shelter& shelter) {
    atmos::Values asks;
    for (std::size_t at = 0; at < picked.position.count; at += float_lanes) {
        store(load(shelter.exposure, at), asks, at);
    }
    shade_picked(wet.job, picked, shelter);
    dampen_sheltered(wet, picked, asks, shelter);
}

/// Rain swirls in beneath what is small and high, such as a lamp shade. So a floor is not sheltered by
/// something over a door's height that has open air on all four sides. Returns whether any scout is freed.
inline HWY_NOINLINE bool swirl_under(const WetTile& wet, const Shelter& shelter, atmos::Values& freed) {
    constexpr float height = 2.4F;
    constexpr float radius = 0.75F;
    const Scouts& scouts = wet.planes.scouts;
    atmos::Points moved;
    moved.count = scouts.position.count;
    for (std::size_t at = 0; at < moved.count; at += float_lanes) {
        const FloatMask sheltered =
            hn::And(load(scouts.face.y, at) > splat(0.7F),
                    load(shelter.exposure, at) < load(freed, at) + load(shelter.doubt, at));
        store(hn::IfThenElseZero(hn::And(sheltered, lanes_before(moved.count, at)), load(freed, at)), freed,
              at);
    }
    const auto move_by = [&](glm::vec2 aside) HWY_ATTR {
        const Vectors offset =
            splat(wet.job.fall * (height / wet.job.fall.y) + glm::vec3(aside.x, 0, aside.y));
        FloatMask left = hn::FirstN(floats, 0);
        for (std::size_t at = 0; at < moved.count; at += float_lanes) {
            store(load(scouts.position, at) + offset, moved, at);
            left = hn::Or(left, load(freed, at) > splat(0.05F));
        }
        return any(left);
    };
    for (const glm::vec2 way : {glm::vec2(1, 0), glm::vec2(-1, 0), glm::vec2(0, 1), glm::vec2(0, -1)}) {
        if (!move_by(way * radius)) {
            return false;
        }
        shade_askers(wet.job, moved, freed);
    }
    if (!move_by({0, 0})) {
        return false;
    }
    atmos::Values above = freed;
    shade_askers(wet.job, moved, above);
    for (std::size_t at = 0; at < moved.count; at += float_lanes) {
        const Floats round = load(freed, at);
        const Floats hidden_above = round - load(above, at);
        const Floats hidden_here = hn::Max(splat(1.0F) - load(shelter.exposure, at), splat(0.05F));
        store(hn::Min(hidden_above / hidden_here * splat(1.5F), ramp_between(0.1F, 0.6F, round)), freed, at);
    }
    return true;
}

/// Seen at a slant, a block of the floor is deeper than a shadow's edge, which may then fall between scouts.
inline HWY_NOINLINE void doubt_floors(const Scouts& scouts, const atmos::Values& asks, Shelter& shelter) {
    const auto is_floor = [&](std::size_t at) HWY_ATTR {
        return hn::And(load(scouts.face.y, at) * load(asks, at) > splat(0.9F),
                       lanes_before(scouts.position.count, at));
    };
    FloatMask open = hn::FirstN(floats, 0);
    FloatMask covered = open;
    for (std::size_t at = 0; at < scouts.position.count; at += float_lanes) {
        const FloatMask exposed = load(shelter.exposure, at) > splat(0.5F);
        open = hn::Or(open, hn::And(exposed, is_floor(at)));
        covered = hn::Or(covered, hn::AndNot(exposed, is_floor(at)));
    }
    if (any(open) && any(covered)) {
        for (std::size_t at = 0; at < scouts.position.count; at += float_lanes) {
            put_own(is_floor(at), splat(1.0F), shelter.doubt, at);
        }
    }
}

/// By a scout's number times 4, plus a quarter of its block.
using QuarterValues = std::array<float, 4 * atmos::batch_capacity>;

/// Where a scout is in doubt, reads the map for each quarter of its block, from dithered places.
inline HWY_NOINLINE void settle_doubts(const WetTile& wet, const Shelter& scouted, QuarterValues& exposures) {
    const Scouts& scouts = wet.planes.scouts;
    QuarterPixels picked;
    for (std::size_t scout = 0; scout < scouts.position.count; ++scout) {
        std::fill_n(&exposures[4 * scout], 4, scouted.exposure[scout]);
        if (scouted.doubt[scout] > 0 && scouts.is_broad(scout)) {
            picked.add_quarters(wet.tile, scouts, scout);
        }
    }
    if (picked.position.count == 0) {
        return;
    }
    Shelter shelter;
    for (std::size_t i = 0; i < picked.position.count; ++i) {
        shelter.exposure[i] = 1;
        shelter.dither[i] = math::fract(*wet.noise_at(picked.pixel[i]) + wet.job.dither_shift) - 0.5F;
    }
    read_shelter(wet, picked, shelter);
    for (std::size_t i = 0; i < picked.position.count; ++i) {
        exposures[picked.quarter[i]] = shelter.exposure[i];
    }
}

/// Multiplies the exposure.
inline HWY_NOINLINE void read_rain_shadow(WetTile& wet) {
    const Scouts& scouts = wet.planes.scouts;
    const std::span<const std::uint16_t> pixels = std::span(scouts.pixel).first(scouts.position.count);
    Shelter shelter;
    atmos::Values freed;
    for (std::size_t scout = 0; scout < pixels.size(); ++scout) {
        shelter.exposure[scout] = freed[scout] = wet.planes.exposure[pixels[scout]];
        shelter.dither[scout] = 0;
    }
    read_shelter(wet, scouts, shelter);
    FloatMask sheltered = hn::FirstN(floats, 0);
    for (std::size_t at = 0; at < pixels.size(); at += float_lanes) {
        sheltered =
            hn::Or(sheltered, hn::And(load(shelter.exposure, at) < load(freed, at) + load(shelter.doubt, at),
                                      lanes_before(pixels.size(), at)));
    }
    if (!any(sheltered)) {
        return;
    }
    doubt_floors(scouts, freed, shelter);
    QuarterValues exposures;
    settle_doubts(wet, shelter, exposures);
    if (swirl_under(wet, shelter, freed)) {
        for (std::size_t i = 0; i < 4 * pixels.size(); ++i) {
            exposures[i] = math::lerp(exposures[i], 1.0F, freed[i / 4]);
        }
    }
    for (std::size_t at = 0; at < wet.count; at += float_lanes) {
        store(load(wet.planes.exposure, at) *
                  hn::GatherIndex(floats, exposures.data(), hn::LoadU(ints, &scouts.quarters[at])),
              wet.planes.exposure, at);
    }
}

}  // namespace rr::fx::weather::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
