// Three-dimensional vectors, one to a lane, for the layers that use glm.

#if defined(RETRORASTER_SIMD_VECTORS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_SIMD_VECTORS_INL
#undef RETRORASTER_SIMD_VECTORS_INL
#else
#define RETRORASTER_SIMD_VECTORS_INL
#endif

#include <cstddef>

#include <hwy/highway.h>
#include <glm/ext/vector_float3.hpp>

HWY_BEFORE_NAMESPACE();
namespace rr::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

inline constexpr hn::CappedTag<float, 16> floats;
inline constexpr std::size_t float_lanes = hn::MaxLanes(floats);
using Floats = hn::Vec<decltype(floats)>;
using FloatMask = hn::Mask<decltype(floats)>;

struct Vectors {
    Floats x, y, z;

    HWY_INLINE Vectors operator+(const Vectors& other) const {
        return {x + other.x, y + other.y, z + other.z};
    }
    HWY_INLINE Vectors operator-(const Vectors& other) const {
        return {x - other.x, y - other.y, z - other.z};
    }
    HWY_INLINE Vectors operator*(Floats factor) const { return {x * factor, y * factor, z * factor}; }
};

HWY_INLINE Floats splat(float value) {
    return hn::Set(floats, value);
}

HWY_INLINE Vectors splat(glm::vec3 vector) {
    return {splat(vector.x), splat(vector.y), splat(vector.z)};
}

HWY_INLINE Floats dot(const Vectors& a, const Vectors& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

HWY_INLINE Vectors cross(const Vectors& a, const Vectors& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

HWY_INLINE Vectors select(FloatMask mask, const Vectors& yes, const Vectors& no) {
    return {hn::IfThenElse(mask, yes.x, no.x), hn::IfThenElse(mask, yes.y, no.y),
            hn::IfThenElse(mask, yes.z, no.z)};
}

/// `vector` at length 1, or `fallback` if it has no direction.
HWY_INLINE Vectors unit_or(const Vectors& vector, const Vectors& fallback) {
    const Floats squared = dot(vector, vector);
    return select(hn::And(squared > splat(0x1p-120F), squared < splat(0x1p120F)),
                  vector * (splat(1.0F) / hn::Sqrt(squared)), fallback);
}

}  // namespace rr::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
