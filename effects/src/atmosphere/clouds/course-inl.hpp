// The course of rays through the layer, which is a shell round the planet.

#if defined(RETRORASTER_CLOUDS_COURSE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_CLOUDS_COURSE_INL
#undef RETRORASTER_CLOUDS_COURSE_INL
#else
#define RETRORASTER_CLOUDS_COURSE_INL
#endif

#include <algorithm>

#include "atmosphere/clouds/field-inl.hpp"
#include "atmosphere/common/moment.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::atmos::HWY_NAMESPACE::clouds {

/// A straight ray's height over the planet grows by this times the square of the distance.
inline constexpr float curvature = 0.5F / planet_radius;

HWY_INLINE Floats height_along(Floats start, Floats rise, Floats distance) {
    return fused(fused(distance, splat(curvature), rise), distance, start);
}

struct Crossings {
    FloatMask met;
    Floats first, second;
};

/// Of rays with the sphere at a height in the layer.
HWY_INLINE Crossings cross_sphere(const CloudShape& shape, Floats upward, float height) {
    const double floor = double{planet_radius} + shape.bottom;
    const double eye = floor + shape.eye_height;
    const Floats excess = splat(static_cast<float>((eye - floor - height) * (eye + floor + height)));
    const Floats middle = upward * splat(static_cast<float>(-eye));
    const Floats squared = middle * middle - excess;
    // The root that is a sum gives the other by division, which keeps its precision.
    const Floats larger = middle + hn::CopySign(hn::Sqrt(hn::Max(squared, splat(1e-6F))), middle);
    const Floats smaller = excess / larger;
    return {positive(squared), hn::Min(larger, smaller), hn::Max(larger, smaller)};
}

/// The way that a ray takes through the field as x and z, and the share of its cloud that is left as y.
HWY_INLINE Vectors meet_weather_systems(const CloudShape& shape, const Vectors& ray, Floats entry) {
    Vectors bent{ray.x, splat(1.0F), ray.z};
    const Floats distant =
        ease(fused(entry * hn::Sqrt(fused(ray.x, ray.x, ray.z * ray.z)), splat(1 / 2.5e5F), splat(-0.2F)));
    if (any(positive(distant))) {
        const Vectors cell = placed(shape.system_placement, {ray.x * entry, splat(0.0F), ray.z * entry});
        const auto read = [&](float scale, float slice) HWY_ATTR {
            return sample(*shape.billows, {cell.x * splat(scale), splat(slice), cell.z * splat(scale)}) *
                       splat(1.0F / 255) -
                   splat(usual_erosion);
        };
        const Floats bend = distant * splat(shape.system_bend) / (entry + splat(1.0F));
        bent = {
            fused(read(3, 0), bend, ray.x),
            hn::NegMulAdd(
                ease(fused(fused(read(7, 9), splat(0.5F), read(2, 43)), splat(2.0F), splat(0.2F))) * distant,
                splat(shape.system_thinning), bent.y),
            fused(read(3, 21), bend, ray.z)};
    }

    return bent;
}

struct Course {
    FloatMask live;
    Floats start, stop;    ///< Metres from the eye.
    Floats height, slope;  ///< For height_along(): a parabola that fits the ray within the layer.
    Vectors way;           ///< From meet_weather_systems().
};

HWY_INLINE Course find_course(const CloudShape& shape, const Vectors& ray, Floats limit, FloatMask wanted) {
    const Floats zero = splat(0.0F);
    const Crossings top = cross_sphere(shape, ray.y, shape.top);
    const Crossings bottom = cross_sphere(shape, ray.y, 0);
    const float sea = std::min({-shape.bottom, 0.0F, shape.eye_height});
    const FloatMask grounded = hn::And(cross_sphere(shape, ray.y, sea).met, ray.y < zero);

    Floats entry = zero;
    if (shape.eye_height < 0) {
        entry = bottom.second;
    } else if (shape.eye_height > shape.top) {
        entry = top.first;
    }
    const Floats start = hn::Max(entry, splat(froxel_reach));
    const Floats stop = hn::Min(hn::IfThenElse(grounded, bottom.first, top.second), limit);
    const FloatMask live = hn::And(hn::And(top.met, start < stop), wanted);

    const float floor = planet_radius + shape.bottom;
    const float entry_height = std::clamp(shape.eye_height, 0.0F, shape.top);
    const Floats entry_slope =
        fused(ray.y, splat(floor + shape.eye_height), entry) * splat(1 / (floor + entry_height));
    const Floats slope = hn::NegMulAdd(entry, splat(2 * curvature), entry_slope);
    return {live,  start,
            stop,  splat(entry_height) - height_along(zero, slope, entry),
            slope, meet_weather_systems(shape, ray, hn::IfThenElseZero(live, entry))};
}

}  // namespace rr::fx::atmos::HWY_NAMESPACE::clouds
HWY_AFTER_NAMESPACE();

#endif
