// The waves that run in to the shore, for vertices and pixels alike.

#if defined(RETRORASTER_OCEAN_SURF_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_OCEAN_SURF_INL
#undef RETRORASTER_OCEAN_SURF_INL
#else
#define RETRORASTER_OCEAN_SURF_INL
#endif

#include "weather/ocean/sites-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::weather::ocean::HWY_NAMESPACE {

/// The sum of the shore waves. The sway and the slope are along the way out to sea.
struct Surf {
    Values rise, sway, slope, foam;
};

/// How much foam a breaker has. It tumbles down the front where `breaking` is 1, and a thinning sheet trails.
HWY_INLINE Floats breaker_foam(Floats turns, Floats breaking) {
    const Floats behind = within_turn(turns - splat(0.33F)) + splat(0.5F);
    const Floats roller = falling(behind, 0.17F, 0.36F) * breaking;
    const Floats sheet = (splat(1.0F) - behind) * fused(breaking, splat(0.3F), splat(0.24F));
    return fused(saturate(behind * splat(9.0F)), hn::Max(roller * splat(1.35F), sheet), splat(0.18F));
}

/// `carried` says that the sites are where the water has been carried to, as pixels are, and not at rest.
/// Only those get foam.
inline HWY_NOINLINE void add_shore_waves(const Placement& place, std::size_t index, const Sites& sites,
                                         bool carried, Surf& surf) {
    constexpr float shortening = 1.3F;
    const PlacedSurf train = place.surf()[index];
    const ShoreWaves& waves = train.waves;
    const Floats one = splat(1.0F);
    for (std::size_t at = 0; at < sites.count; at += float_lanes) {
        const Floats offshore = load(sites.offshore, at);
        const Floats out = offshore * splat(1 / waves.wavelength);
        const Floats envelope = ease(falling(offshore, waves.reach / 4, waves.reach)) *
                                saturate(fused(out, splat(2.0F), splat(2.0F))) *
                                (one - load(sites.fresh, at));
        if (!any(envelope > splat(0.0F))) {
            continue;
        }
        const Pair texel = through(place.to_surf_noise, load(sites.x, at), load(sites.z, at));
        const MapTap noise(place.waters.patterns.noise,
                           {texel.x + splat(23 * static_cast<float>(index)), texel.y});
        const Floats nearness = one / (one + hn::Abs(out));
        const Floats wavenumber =
            fused(nearness * nearness, splat(shortening), one) * splat(full_turn / waves.wavelength);
        const Floats crests_out = fused(out * nearness, splat(shortening), out);
        Floats turns = crests_out + fused(noise.swing(2), splat(0.3F * waves.roughness), splat(train.phase));

        // It grows as the water shoals, until it is too high for the depth and breaks.
        const Floats size = envelope * fused(noise.swing(0), splat(0.8F * waves.roughness), one);
        const Floats unbroken = size * fused(nearness, splat(0.6F * waves.amplitude), splat(waves.amplitude));
        const Floats depth = hn::Max(load(sites.depth, at), splat(0.0F));
        const Floats swash = fused(size, splat(train.swash), splat(1e-6F));
        const Floats limit = fused(depth, splat(0.3F), swash);
        const Floats shown = falling(load(sites.spacing, at), waves.wavelength / 6, waves.wavelength / 2);
        const Floats crest = hn::Min(unbroken, limit) * shown;
        // A trough never drains the bed.
        const Floats amplitude =
            (crest + hn::Min(crest, fused(depth, splat(0.3F), swash * splat(0.3F)))) * splat(0.5F);
        const Floats steepness =
            hn::Min(amplitude * wavenumber * splat(5.0F), splat(0.75F)) * splat(waves.steepness);
        if (carried) {  // Kepler's equation, to second order.
            turns = fused(sine_of(turns) * steepness,
                          splat(1 / full_turn) /
                              hn::Sqrt(fused(steepness, steepness - cosine_of(turns) * splat(2.0F), one)),
                          turns);
        }
        const Floats sine = sine_of(turns);
        const Floats cosine = cosine_of(turns);
        store(fused(amplitude, cosine - one, crest + load(surf.rise, at)), surf.rise, at);
        store(load(surf.sway, at) - steepness * sine / wavenumber, surf.sway, at);
        store(load(surf.slope, at) - amplitude * wavenumber * sine / hn::NegMulAdd(steepness, cosine, one),
              surf.slope, at);

        const Floats excess = fused(unbroken / limit, splat(2.0F), splat(-0.9F));
        if (!carried || !any(excess > splat(0.0F))) {
            continue;
        }

        // Each crest breaks in stretches of its own, which go in with it.
        const Floats set = fused(
            crests_out, splat(1 / PlacedSurf::crests_to_a_set),
            fused(noise.swing(1) + noise.swing(3), splat(2.2F * waves.roughness), splat(train.set_phase)));
        const Floats breaking =
            saturate(fused(sine_of(set), splat(1.2F * waves.roughness), splat(1 - 0.6F * waves.roughness)));
        const Floats broken = saturate(fused(breaking - one, splat(0.5F), excess)) * envelope;
        const Floats foam =
            lerp(splat(0.35F), breaker_foam(turns, breaking), shown) * broken * splat(waves.strength);
        store(hn::Max(foam, load(surf.foam, at)), surf.foam, at);
    }
}

HWY_INLINE void raise_surf(const Placement& place, const Sites& sites, bool carried, Surf& surf) {
    for (std::size_t at = 0; at < sites.count; at += float_lanes) {
        for (Values* plane : {&surf.rise, &surf.sway, &surf.slope, &surf.foam}) {
            store(splat(0.0F), *plane, at);
        }
    }
    for (std::size_t index = 0; index < place.surf_count; ++index) {
        add_shore_waves(place, index, sites, carried, surf);
    }
}

}  // namespace rr::fx::weather::ocean::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
