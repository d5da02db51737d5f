// Pixels' coordinates and rays, one to a lane.

#if defined(RETRORASTER_ATMOSPHERE_LENS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_ATMOSPHERE_LENS_INL
#undef RETRORASTER_ATMOSPHERE_LENS_INL
#else
#define RETRORASTER_ATMOSPHERE_LENS_INL
#endif

#include "atmosphere/common/lanes-inl.hpp"
#include "atmosphere/common/lens.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::atmos::HWY_NAMESPACE {

/// Pixels to a vector.
inline constexpr int pixel_lanes = static_cast<int>(float_lanes);

/// `first`, `first + 1` and so on.
HWY_INLINE Ints counting_from(int first) {
    alignas(64) static constexpr std::array<std::int32_t, widest_vector> steps{0, 1, 2,  3,  4,  5,  6,  7,
                                                                               8, 9, 10, 11, 12, 13, 14, 15};
    return hn::Load(ints, steps.data()) + splat_int(first);
}

HWY_INLINE Floats positions_from(int first) {
    return hn::ConvertTo(floats, counting_from(first));
}

HWY_INLINE Vectors through(const Lens& lens, Floats x, Floats y) {
    return fused(splat(lens.across), x, fused(splat(lens.down), y, splat(lens.origin)));
}

/// For the pixels from (x, y) rightwards.
HWY_INLINE Vectors through(const Lens& lens, int x, int y) {
    return through(lens, positions_from(x), splat(static_cast<float>(y)));
}

HWY_INLINE Floats length_of(const Vectors& vector) {
    return hn::Sqrt(fused(vector.x, vector.x, fused(vector.y, vector.y, vector.z * vector.z)));
}

}  // namespace rr::fx::atmos::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
