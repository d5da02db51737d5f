// Where drops meet the surfaces of the depth buffer.

#if defined(RETRORASTER_WEATHER_DROP_HITS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_WEATHER_DROP_HITS_INL
#undef RETRORASTER_WEATHER_DROP_HITS_INL
#else
#define RETRORASTER_WEATHER_DROP_HITS_INL
#endif

#include "weather/rain/motes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::weather::HWY_NAMESPACE {

/// Drops that went out of sight in a step. Some met a surface, and the rest only passed behind one.
struct Vanished {
    atmos::Points position;
    atmos::Triples travel;
};

/// The cosine of the steepest slope that splashes: 55 degrees.
inline constexpr float steepest_splash = 0.574F;

/// The way along the surface to the next pixel, on whichever side that is nearer, and so not across an edge.
inline HWY_NOINLINE Vectors surface_step(const RainScreen& screen, const Vectors& point, Ints x, Ints y,
                                         Point by) {
    const Vectors on = screen.surface_at(x + splat_int(by.x), y + splat_int(by.y)) - point;
    const Vectors back = point - screen.surface_at(x - splat_int(by.x), y - splat_int(by.y));
    return select(dot(on, on) < dot(back, back), on, back);
}

/// Each drop's path is cut by the plane of the surface that hides it, and the cut must lie on a surface too.
inline HWY_NOINLINE void find_drop_hits(const FlockStep& step, const RainScreen& screen,
                                        const Vanished& drops, std::vector<DropHit>& hits) {
    const Floats zero = splat(0.0F);
    const Floats least_rise = splat(step.frame.rainfall.techniques.slope_test ? steepest_splash : -2.0F);
    atmos::Points places;
    atmos::Points approaches;
    atmos::Triples normals;
    atmos::Values shares;
    atmos::Values counts;
    approaches.count = drops.position.count;
    for (std::size_t at = 0; at < approaches.count; at += float_lanes) {
        const Vectors position = load(drops.position, at);
        const Vectors travel = load(drops.travel, at);
        const auto [x, y] = screen.pixel_of(position, 1);
        const Vectors surface = screen.surface_at(x, y);
        const Vectors normal = unit_or(
            cross(surface_step(screen, surface, x, y, {0, 1}), surface_step(screen, surface, x, y, {1, 0})),
            {zero, zero, zero});
        const Floats sunk = dot(surface - position, normal);
        const Floats sinking = hn::Neg(dot(travel, normal));
        const FloatMask crossed = hn::And(hn::And(sunk > zero, sunk < sinking), normal.y > least_rise);
        const Floats share = hn::IfThenElseZero(crossed, sunk / sinking);
        const Vectors place = position - travel * share;
        const auto [place_x, place_y] = screen.pixel_of(place);
        const Floats gap = hn::Abs(dot(screen.surface_at(place_x, place_y) - place, normal));
        const FloatMask lands = hn::And(crossed, gap < fused(length_of(place), splat(0.002F), splat(0.015F)));
        store(place, places, at);
        store(fused(normal, splat(0.12F), place), approaches, at);
        store(normal, normals, at);
        store(share, shares, at);
        store(hn::IfThenElseZero(lands, splat(1.0F)), counts, at);
    }
    if (step.frame.shelter != nullptr) {
        keep_in_the_open(*step.frame.shelter, approaches, counts);
    }
    for (std::size_t i = 0; i < approaches.count && hits.size() < hits.capacity(); ++i) {
        if (counts[i] > 0.5F) {
            hits.push_back({{places.x[i], places.y[i], places.z[i]},
                            {normals.x[i], normals.y[i], normals.z[i]},
                            shares[i] * step.seconds});
        }
    }
}

}  // namespace rr::fx::weather::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
