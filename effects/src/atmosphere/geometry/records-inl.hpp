// Reads small records, one to a lane. It is several times as fast as a gather for each member.

#if defined(RETRORASTER_ATMOSPHERE_RECORDS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_ATMOSPHERE_RECORDS_INL
#undef RETRORASTER_ATMOSPHERE_RECORDS_INL
#else
#define RETRORASTER_ATMOSPHERE_RECORDS_INL
#endif

#include <array>

#include <glm/ext/matrix_float3x3.hpp>

#include <retroraster/simd/transpose-inl.hpp>

#include "atmosphere/common/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::atmos::HWY_NAMESPACE {

/// The sixteen bytes from each of the elements `indices` of `table`, as four floats or their bits.
template <class Element>
HWY_INLINE std::array<Floats, 4> records_at(const Element* table, Ints indices) {
    std::array<std::int32_t, float_lanes> list;
    hn::StoreU(indices, ints, list.data());
    return simd::HWY_NAMESPACE::load_records(floats, [&](std::size_t lane) HWY_ATTR {
        return reinterpret_cast<const float*>(table + list[lane]);
    });
}

HWY_INLINE Ints bits_in(Floats lanes) {
    return hn::BitCast(ints, lanes);
}

/// The whole part of a coordinate, held from `low` to `high`. NaN is safe.
HWY_INLINE Ints index_within(Floats coordinate, int low, int high) {
    return hn::Min(hn::Max(truncate_to_int(coordinate), splat_int(low)), splat_int(high));
}

/// The lanes of a batch's vector at `at` that lie before `count`.
HWY_INLINE FloatMask lanes_before(std::size_t count, std::size_t at) {
    return hn::FirstN(floats, std::min(count - at, float_lanes));
}

/// `matrix * vector + offset`.
HWY_INLINE Vectors transformed(const glm::mat3& matrix, const Vectors& vector, glm::vec3 offset = {0, 0, 0}) {
    return fused(splat(matrix[0]), vector.x,
                 fused(splat(matrix[1]), vector.y, fused(splat(matrix[2]), vector.z, splat(offset))));
}

}  // namespace rr::fx::atmos::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
