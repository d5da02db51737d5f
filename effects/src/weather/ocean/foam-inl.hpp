// Foam: where it gathers round things, and the lace that it is woven into.

#if defined(RETRORASTER_OCEAN_FOAM_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_OCEAN_FOAM_INL
#undef RETRORASTER_OCEAN_FOAM_INL
#else
#define RETRORASTER_OCEAN_FOAM_INL
#endif

#include "atmosphere/geometry/arriving_light-inl.hpp"
#include "weather/ocean/facets-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::weather::ocean::HWY_NAMESPACE {

/// Water laps white round a hull, which also hides some of the sky from it.
inline HWY_NOINLINE void add_collar(const ShadeJob& job, const Collar& collar, Facets& facets) {
    const Floats lapping = splat(std::min(0.16F * job.place.waters.sea.beaufort, 0.75F));
    for (std::size_t at = 0; at < facets.position.count; at += float_lanes) {
        const Vectors point = load(facets.position, at);
        const Floats inside = splat(1.0F) - length_of(through(collar.to_circle, point.x, point.z));
        const Floats close = saturate(inside * splat(collar.sharpness)) *
                             falling(splat(collar.center.y) - point.y, collar.height, 2 * collar.height);
        store(fused(close * close, lapping, load(facets.foam, at)), facets.foam, at);
        store(hn::Min(fused(close, splat(-0.7F), splat(1.0F)), load(facets.openness, at)), facets.openness,
              at);
    }
}

/// The sea has a fringe of foam wherever it touches something, which frays out at the very edge.
HWY_INLINE Floats foam_with_fringe(const ShadeJob& job, const Facets& facets, std::size_t at) {
    const float beaufort = job.place.waters.sea.beaufort;
    const float fringe = 0.05F + 0.008F * beaufort;
    const Floats depth = load(facets.depth, at);
    const Floats edge = falling(depth, fringe / 3, fringe * 1.5F) * splat(std::min(0.25F * beaufort, 0.72F)) *
                        (splat(1.0F) - load(facets.sites.fresh, at));
    const Floats plenty = hn::Max(load(facets.foam, at), edge) - splat(0.03F);
    // Even the thickest has holes.
    return hn::Min(plenty, fused(plenty, splat(0.17F), splat(0.56F))) *
           saturate(depth * splat(1.5F / film_depth));
}

/// The coarse lace gathers the foam into rafts and streaks, and the finer ones open holes in those.
inline HWY_NOINLINE void weave_foam(const ShadeJob& job, Facets& facets) {
    constexpr float streaked_reach = 16;  // Metres from the shore.
    const WaveMap& lace = job.place.waters.patterns.lace;
    const Sites& sites = facets.sites;
    for (std::size_t at = 0; at < sites.count; at += float_lanes) {
        const Floats amount = foam_with_fringe(job, facets, at);
        Floats cover = saturate(amount);
        Floats hollow = splat(0.5F);
        const Floats coarse_level = level_in(facets, at, job.foam_log_texels[0]);
        const Floats gathered = cover * falling(coarse_level, 2.5F, 4.5F);
        if (any(gathered > splat(0.0F))) {
            // Reading it nearer to the shore draws it out along the way that the surf runs.
            const Floats offshore = load(sites.offshore, at);
            const Floats drawn = hn::Max(hn::Min(offshore, splat(streaked_reach)), splat(-streaked_reach));
            const auto read = [&](std::size_t which, float stretch, Floats level) HWY_ATTR {
                const Floats back = drawn * splat(-stretch);
                return read_share(
                    lace,
                    through(job.to_foam[which], fused(load(sites.seaward_x, at), back, load(sites.x, at)),
                            fused(load(sites.seaward_z, at), back, load(sites.z, at))),
                    level);
            };
            const Floats rafted = fused(splat(0.45F) - read(0, 0.5F, coarse_level),
                                        hn::Min(gathered * splat(2.2F), splat(0.75F)), cover);
            cover = saturate(rafted);
            const Floats fine_level = level_in(facets, at, job.foam_log_texels[1]);
            const Floats woven = falling(fine_level, 1.2F, 3.2F) * falling(cover, 0.12F, 0.06F);
            if (any(woven > splat(0.0F))) {
                hollow = lerp(hollow, read(1, 0.15F, fine_level), woven);
                const Floats finest_level = level_in(facets, at, job.foam_log_texels[2]);
                if (const Floats frothed = falling(finest_level, 1, 2.6F) * falling(cover, 0.3F, 0.15F);
                    any(frothed > splat(0.0F))) {
                    hollow = fused(read(2, 0, finest_level) - hollow, frothed * splat(0.33F), hollow);
                }
                const Floats excess = rafted - hollow;
                const Floats lacy =
                    fused(saturate(excess * splat(6.0F)) * saturate(cover * splat(2.5F)), splat(0.42F),
                          fused(saturate(excess * splat(1.8F)), splat(0.42F), cover * splat(0.16F)));
                cover = lerp(cover, lacy, woven);
            }
        }
        store(cover, facets.foam, at);
        store(hollow, facets.hollow, at);
    }
}

HWY_INLINE void spread_foam(const ShadeJob& job, Facets& facets) {
    std::fill_n(facets.openness.begin(), facets.position.count, 1.0F);
    const Bounds bounds = job.collars().empty() ? Bounds{} : bounds_of(facets.position, facets.depth);
    for (const Collar& collar : job.collars()) {
        if (atmos::reaches(collar.center, collar.radius, bounds)) {
            add_collar(job, collar, facets);
        }
    }
    weave_foam(job, facets);
}

}  // namespace rr::fx::weather::ocean::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
