// How wet each pixel of a body is.

#if defined(RETRORASTER_WEATHER_BODIES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_WEATHER_BODIES_INL
#undef RETRORASTER_WEATHER_BODIES_INL
#else
#define RETRORASTER_WEATHER_BODIES_INL
#endif

#include "weather/wetness/wet_tile-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::weather::HWY_NAMESPACE {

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

/// Rain lands on the shoulders first, and in blotches that run down. It keeps the mean on a wall. `place` is
/// in the body's box.
inline HWY_NOINLINE Floats blotched(const WetTile& wet, const SoakedBody& body, std::size_t at,
                                    const Vectors& place, Floats wetness) {
    const Bounds& bounds = body.described.bounds;
    const glm::vec3 size = (bounds.high - bounds.low) * body.described.transform.scale;
    const Floats round = fused(place.x, splat(size.x), place.z * splat(0.8F * size.z));
    const Floats blotch =
        fused(sample(wet.job.maps.mottle, round * splat(210.0F), place.y * splat(75 * size.y)),
              splat(6.0F / 255), splat(-3.0F));
    const Floats lead = fused(blotch, ramp_between(-4, -6, load(wet.coarseness, at)),
                              load(wet.tile.normal.y, at) * splat(1.5F));
    return saturate(fused(lead, wetness * (splat(1.0F) - wetness), wetness));
}

/// Writes the exposure and the wetness.
inline HWY_NOINLINE void wet_from_body(WetTile& wet, const Coat& coat) {
    const SoakedBody& body = *coat.body;
    const float water = body.described.water_level.value_or(-atmos::endless) - wet.tile.set->settings().eye.y;
    const bool blotches = wet.job.techniques.splash_spots && uptake_of(coat.substance).rough_porosity > 0.5F;
    coat.for_each(wet.tile, [&](std::size_t at, FloatMask own) HWY_ATTR {
        const Vectors position = load(wet.tile.position, at);
        const Vectors place = transformed(body.to_box, position, body.eye_in_box);
        // Undersides get only what runs round to them.
        const Floats facing = ramp_between(-1.6F, -0.2F, load(wet.tile.normal.y, at));
        Floats wetness = between_thirds(body.wetness, place);
        if (blotches && any(hn::And(wetness > splat(0.0F), wetness < splat(1.0F)))) {
            wetness = blotched(wet, body, at, place, wetness);
        }
        wetness = hn::Max(wetness * facing, ramp_between(0.02F, 0, position.y - splat(water)));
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
