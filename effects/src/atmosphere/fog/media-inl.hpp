// The density and the light of an authored medium at a place.

#if defined(RETRORASTER_ATMOSPHERE_MEDIA_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_ATMOSPHERE_MEDIA_INL
#undef RETRORASTER_ATMOSPHERE_MEDIA_INL
#else
#define RETRORASTER_ATMOSPHERE_MEDIA_INL
#endif

#include "atmosphere/fog/fog_field.hpp"
#include "atmosphere/fog/media.hpp"
#include "atmosphere/fog/turbulence-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::atmos::HWY_NAMESPACE {

/// The extinction a metre as it was authored, at a place among the cells.
HWY_NOINLINE inline Floats authored_extinction(const PackedMedium& medium, const Vectors& at) {
    const auto place = [&](Floats coordinate, int axis) HWY_ATTR {
        return FinePlace(clamp(coordinate, splat(0.0F), splat(static_cast<float>(medium.cells[axis] - 1))));
    };
    const FinePlace across = place(at.x, 0);
    const FinePlace up = place(at.y, 1);
    const FinePlace deep = place(at.z, 2);
    const int area = medium.cells.x * medium.cells.y;
    const Ints unsafe = hn::ShiftRight<7>(deep.steps) * splat_int(area) +
                        hn::ShiftRight<7>(up.steps) * splat_int(medium.cells.x) +
                        hn::ShiftRight<7>(across.steps);
    const Ints index = hn::Min(hn::Max(unsafe, splat_int(0)), splat_int(area * medium.cells.z - 1));
    const auto plane = [&](const std::int32_t* corners) HWY_ATTR {
        return blend_bytes(hn::GatherIndex(ints, corners, index), across, up);
    };
    return lerp(plane(medium.corners.data()), plane(medium.corners.data() + area), deep.fraction()) *
           splat(medium.extinction / (255 * blended_unit));
}

/// Two copies of a medium are carried by its flow, half a period apart. Each starts again while the other
/// hides it, so detail travels for ever without a pop and without stretching.
struct CarriedPlace {
    Vectors still;  ///< Among the cells.
    Vectors first;
    Vectors second;
    Floats second_share;

    /// `point` is from the eye.
    static HWY_INLINE CarriedPlace of(const PlacedMedium& placed, const Turbulence& turbulence,
                                      const Vectors& point) {
        const PackedMedium& medium = *placed.medium;
        const Vectors eddy =
            eddy_velocity(turbulence, fused(point, splat(medium.eddy_scale), splat(placed.eddy_origin)));
        const Vectors stride = product(fused(eddy, splat(medium.turbulence), splat(medium.flow)),
                                       splat(medium.cells_per_metre * -medium.period));
        // Places take their turns at different times, or the whole would pulse.
        const Floats cycle = fused(eddy.x + eddy.z, splat(0.08F), splat(placed.cycle));
        const Floats age = cycle - hn::Round(cycle);
        const Vectors still = product(point, splat(medium.cells_per_metre)) + splat(placed.origin);
        return {still, fused(stride, age, still), fused(stride, age - hn::CopySign(splat(0.5F), age), still),
                ease(hn::Abs(age + age))};
    }

    /// `shift` is in cells.
    [[nodiscard]] HWY_INLINE Floats extinction(const PackedMedium& medium, glm::vec3 shift) const {
        return lerp(authored_extinction(medium, first + splat(shift)),
                    authored_extinction(medium, second + splat(shift)), second_share);
    }
};

/// The radiance that the medium has where it is opaque, in its own shadow. `direct` is the key light that
/// reaches its box.
HWY_INLINE Vectors medium_radiance(const PackedMedium& medium, const CarriedPlace& place,
                                   const FogLight& light, Floats phase, const Vectors& direct,
                                   const Vectors& ambient) {
    const float pace = medium.girth / 10;
    const glm::vec3 sunward = light.to_key * medium.cells_per_metre * pace;
    const glm::vec3 upward{0, medium.cells_per_metre.y * pace, 0};
    const auto still = [&](glm::vec3 shift, float paces) HWY_ATTR {
        return authored_extinction(medium, place.still + splat(shift)) * splat(paces * pace);
    };
    const Floats shade = place.extinction(medium, sunward * 0.75F) * splat(1.5F * pace) +
                         still(sunward * 2.75F, 2.5F) + still(sunward * 6.0F, 4);
    const Floats multiple = transmitted(shade * splat(0.4F)) * splat(0.5F * light.multiple);
    const Floats sunlit = fused(transmitted(shade), phase * splat(0.25F), multiple);
    const Floats skylit = fused(transmitted(still(upward * 1.5F, 3)), splat(0.6F), splat(0.4F));
    return product(fused(direct, sunlit, ambient * skylit), splat(medium.albedo)) + splat(medium.glow);
}

}  // namespace rr::fx::atmos::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
