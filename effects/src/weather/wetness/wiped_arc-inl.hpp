// What wipers leave of the water on a pane.

#if defined(RETRORASTER_WEATHER_WIPED_ARC_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_WEATHER_WIPED_ARC_INL
#undef RETRORASTER_WEATHER_WIPED_ARC_INL
#else
#define RETRORASTER_WEATHER_WIPED_ARC_INL
#endif

#include "weather/wetness/wet_tile-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::weather::HWY_NAMESPACE {

/// Up to 1. It is below 0 along an arc's edge, where the blade heaps water up.
inline HWY_NOINLINE Floats wiped_share(const SoakedBody& body, const Vectors& position, const Vectors& face) {
    Floats most = splat(0.0F);
    Floats heaped = most;
    for (const WipedArc& arc : std::span(body.arcs).first(body.arc_count)) {
        const Vectors way = position - splat(arc.pivot);
        const FloatMask on_pane = hn::And(hn::Abs(dot(way, splat(arc.normal))) < splat(0.15F),
                                          hn::Abs(dot(face, splat(arc.normal))) > splat(0.8F));
        if (!any(on_pane)) {
            continue;
        }
        const Floats x = dot(way, splat(arc.along));
        const Floats y = dot(way, splat(arc.across));
        const Floats radius = hn::Sqrt(fused(x, x, y * y));
        const Floats within =
            hn::Min(hn::Min(radius - splat(arc.wiper.inner), splat(arc.wiper.outer) - radius), y);
        const Floats step =
            (splat(1.0F) - x / (hn::Abs(x) + hn::Abs(y) + splat(1e-9F))) * splat(float{WipedArc::steps});
        const Floats cleared = hn::GatherIndex(floats, arc.cleared.data(),
                                               index_within(step + splat(0.5F), 0, 2 * WipedArc::steps));
        most = hn::Max(most, hn::IfThenElseZero(on_pane, cleared * ramp_between(-0.005F, 0.005F, within)));
        const Floats ridge = ramp_between(0.012F, 0.004F, hn::Abs(within + splat(0.012F)));
        heaped = hn::Max(heaped, hn::IfThenElseZero(on_pane, cleared * ridge));
    }
    return most - heaped * (splat(1.0F) - most) * splat(0.25F);
}

}  // namespace rr::fx::weather::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
