// A ray's way past a lamp, measured by the angle between the ray and the way to the lamp, which grows from 0
// far before it to pi far past it. Equal angles receive equal shares of the inverse square, so the peak at
// the bulb is integrated exactly however few the samples.

#if defined(RETRORASTER_ATMOSPHERE_LAMP_SWEEP_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_ATMOSPHERE_LAMP_SWEEP_INL
#undef RETRORASTER_ATMOSPHERE_LAMP_SWEEP_INL
#else
#define RETRORASTER_ATMOSPHERE_LAMP_SWEEP_INL
#endif

#include "atmosphere/fog/lamp_light-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::atmos::HWY_NAMESPACE {

inline constexpr float half_turn = std::numbers::pi_v<float>;

/// The angle of the point (x, y), from 0 to pi and within 0.00002. `y` is not negative.
HWY_INLINE Floats upper_angle(Floats y, Floats x) {
    const Floats aside = hn::Abs(x);
    const Floats slope = hn::Min(y, aside) / hn::Max(hn::Max(y, aside), splat(1e-20F));
    const Floats square = slope * slope;
    Floats series = fused(splat(0.0208351F), square, splat(-0.0851330F));
    for (const float term : {0.1801410F, -0.3302995F, 0.9998660F}) {
        series = fused(series, square, splat(term));
    }
    const Floats acute =
        hn::IfThenElse(y > aside, hn::NegMulAdd(series, slope, splat(half_turn / 2)), series * slope);
    return hn::IfThenElse(x < splat(0.0F), splat(half_turn) - acute, acute);
}

/// Of an angle within a quarter turn of 0, to within 0.0002.
HWY_INLINE Floats small_sine(Floats angle) {
    const Floats square = angle * angle;
    return angle * fused(fused(splat(0.00761F), square, splat(-0.16605F)), square, splat(1.0F));
}

/// The triangle that a plane through a lamp cuts from its cone.
struct ConeSlice {
    Floats flatness;    ///< The cosine of the angle between the plane and the cone's axis.
    Floats half_angle;  ///< At the lamp; 0 if the plane misses the cone.

    /// `tilt` is the sine of the angle between the plane and the axis.
    static HWY_NOINLINE ConeSlice of(const PlacedLamp& lamp, Floats tilt) {
        if (!lamp.spot) {
            return {splat(1.0F), splat(half_turn / 2)};
        }
        const auto leg = [&](float hypotenuse) HWY_ATTR {
            return hn::Sqrt(hn::Max(hn::NegMulAdd(tilt, tilt, splat(hypotenuse * hypotenuse)), splat(0.0F)));
        };
        return {leg(1), upper_angle(leg(lamp.edge_sine), splat(lamp.edge_cosine))};
    }

    /// The cone's profile at an angle from the triangle's middle.
    [[nodiscard]] HWY_INLINE Floats profile(const PlacedLamp& lamp, Floats aside) const {
        const Floats sine = small_sine(aside * splat(0.5F));
        return lamp_cone(lamp, flatness * hn::NegMulAdd(sine + sine, sine, splat(1.0F)));
    }
};

/// One place on the ray.
struct SweepPoint {
    Floats cosine;     ///< Of its angle, for the phase function.
    Floats from_lamp;  ///< Metres.
    Floats from_eye;
};

struct LampSweep {
    Floats foot;  ///< Metres along the ray to where it is nearest to the lamp.
    Floats miss;  ///< Metres from there to the lamp, widened by the blur.
    ConeSlice slice;
    Floats middle;  ///< The angle at which it crosses the middle of the slice, from -pi / 2 to 3 pi / 2.
    /// The angles between which it is lit. They are equal if it never is.
    Floats enter;
    Floats leave;

    /// The ray stands for a bundle `blur` metres in radius at the
    /// lamp.
    static HWY_NOINLINE LampSweep of(const PlacedLamp& lamp, const Vectors& ray, float blur) {
        LampSweep sweep{};
        sweep.foot = dot(ray, splat(lamp.position));
        const Vectors outward = fused(ray, sweep.foot, splat(-lamp.position));
        const Floats squared = dot(outward, outward);
        const Floats blurred = squared + splat(blur * blur + bulb_radius * bulb_radius);
        sweep.miss = hn::Sqrt(blurred);
        Floats tilt = splat(0.0F);
        sweep.middle = splat(half_turn / 2);
        if (lamp.spot) {
            const Vectors axis = splat(lamp.axis);
            const Floats per_metre = splat(1.0F) / hn::Sqrt(squared + splat(1e-12F));
            const Floats aside = dot(axis, outward) * per_metre;
            const Floats along = dot(axis, ray);
            tilt = dot(axis, cross(ray, outward)) * per_metre;
            sweep.middle = sweep.middle + hn::CopySign(upper_angle(hn::Abs(along), aside), along);
        }
        sweep.slice = ConeSlice::of(lamp, tilt);
        const Floats half_chord = hn::Sqrt(hn::Max(splat(lamp.range * lamp.range) - blurred, splat(0.0F)));
        sweep.enter = hn::Max(sweep.angle_at(hn::Max(sweep.foot - half_chord, splat(0.0F))),
                              sweep.middle - sweep.slice.half_angle);
        sweep.leave =
            hn::Max(hn::Min(sweep.angle_at(sweep.foot + half_chord), sweep.middle + sweep.slice.half_angle),
                    sweep.enter);
        return sweep;
    }

    [[nodiscard]] HWY_INLINE FloatMask lit() const { return leave > enter; }
    [[nodiscard]] HWY_INLINE Floats angle_at(Floats distance) const {
        return upper_angle(miss, foot - distance);
    }
    /// The same, held to where the ray is lit.
    [[nodiscard]] HWY_INLINE Floats lit_angle_at(Floats distance) const {
        return clamp(angle_at(distance), enter, leave);
    }

    [[nodiscard]] HWY_INLINE SweepPoint point_at(Floats angle) const {
        const Floats sine = small_sine(hn::Max(hn::Min(angle, splat(half_turn) - angle), splat(1e-7F)));
        const Floats cosine = small_sine(splat(half_turn / 2) - angle);
        const Floats from_lamp = miss / sine;
        return {cosine, from_lamp, hn::NegMulAdd(from_lamp, cosine, foot)};
    }

    /// The cone's profile times the phase function.
    [[nodiscard]] HWY_INLINE Floats scattering(const PlacedLamp& lamp, Floats angle,
                                               const SweepPoint& point) const {
        return slice.profile(lamp, angle - middle) * droplet_phase(point.cosine);
    }
};

}  // namespace rr::fx::atmos::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
