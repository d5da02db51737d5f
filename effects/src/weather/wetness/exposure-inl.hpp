// How much rain reaches each pixel: by the rain shadow, or by the body that it belongs to.

#if defined(RETRORASTER_WEATHER_EXPOSURE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_WEATHER_EXPOSURE_INL
#undef RETRORASTER_WEATHER_EXPOSURE_INL
#else
#define RETRORASTER_WEATHER_EXPOSURE_INL
#endif

#include "weather/wetness/wet_tile-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::weather::HWY_NAMESPACE {

/// Rain that the wind carries past a wall still leaves it damp, if the open air is near. This looks for that
/// air, from the sheltered pixels that face downwind.
inline HWY_NOINLINE void dampen_lee(WetTile& wet, const atmos::Values& wanted) {
    const glm::vec3 drift = glm::vec3(wet.job.fall.x, 0, wet.job.fall.z) * (-4 / wet.job.fall.y);
    atmos::Points beyond;
    atmos::Values damp;
    beyond.count = wet.count;
    FloatMask found = hn::FirstN(floats, 0);
    for (std::size_t at = 0; at < wet.count; at += float_lanes) {
        const Vectors face = load(wet.tile.geometric_normal, at);
        const Floats reach = dot(face, splat(drift)) * ramp_between(0.5F, 0.3F, hn::Abs(face.y));
        const Floats most = ramp_between(0.02F, 0.2F, reach) * load(wanted, at) * splat(0.6F);
        const FloatMask gains = most > load(wet.planes.exposure, at);
        store(hn::IfThenElseZero(gains, most), damp, at);
        store(fused(face, reach * fused(load(wet.dither, at), splat(0.5F), splat(0.8F)),
                    load(wet.tile.position, at)),
              beyond, at);
        found = hn::Or(found, gains);
    }
    if (any(found)) {
        wet.job.shadow->shade(beyond, damp);
        for (std::size_t at = 0; at < wet.count; at += float_lanes) {
            store(hn::Max(load(wet.planes.exposure, at), load(damp, at)), wet.planes.exposure, at);
        }
    }
}

/// Multiplies the exposure. Steep faces lie along the rain, where the map cannot tell them from their
/// surroundings, so they are read from a dithered way in front; level ones from a dithered way aside.
inline HWY_NOINLINE void read_rain_shadow(WetTile& wet) {
    const atmos::Values wanted = wet.planes.exposure;
    atmos::Points moved;
    moved.count = wet.count;
    for (std::size_t at = 0; at < wet.count; at += float_lanes) {
        const Vectors position = load(wet.tile.position, at);
        const Vectors face = load(wet.tile.geometric_normal, at);
        const Floats dither = load(wet.dither, at);
        const Floats level = hn::Abs(face.y);
        const Floats range = hn::Max(hn::Abs(position.x), hn::Abs(position.z));
        const Floats texel = clamp(range * splat(0.009F), splat(0.08F), splat(0.8F));
        const Floats spread = level * level * splat(0.24F);
        const Vectors aside{(dither - splat(0.5F)) * spread, splat(0.0F),
                            (fraction_of(dither * splat(13.0F)) - splat(0.5F)) * spread};
        const Floats lift =
            texel * fused(splat(1.0F) - level, fused(dither, splat(1.5F), splat(0.5F)), splat(0.3F));
        store(fused(face, lift - dot(aside, face), position + aside), moved, at);
    }
    wet.job.shadow->shade(moved, wet.planes.exposure);
    // The filter's fringes would leak through thin walls.
    for (std::size_t at = 0; at < wet.count; at += float_lanes) {
        store(ramp_between(0.12F, 0.88F, load(wet.planes.exposure, at)), wet.planes.exposure, at);
    }
    dampen_lee(wet, wanted);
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
