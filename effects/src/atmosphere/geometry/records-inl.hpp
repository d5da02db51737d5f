// Reads small records, one to a lane. It is several times as fast as a gather for each member.

#if defined(RETRORASTER_ATMOSPHERE_RECORDS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_ATMOSPHERE_RECORDS_INL
#undef RETRORASTER_ATMOSPHERE_RECORDS_INL
#else
#define RETRORASTER_ATMOSPHERE_RECORDS_INL
#endif

#include <algorithm>
#include <array>
#include <bit>

#include <glm/ext/matrix_float3x3.hpp>

#include <retroraster/kit/space.hpp>
#include <retroraster/prefetch.hpp>
#include <retroraster/simd/transpose-inl.hpp>

#include "atmosphere/common/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::atmos::HWY_NAMESPACE {

/// An element of a table for each lane.
template <class Element>
class RecordPlaces {
public:
    RecordPlaces() = default;

    HWY_INLINE explicit RecordPlaces(Ints indices) {
        hn::StoreU(hn::ShiftLeft<std::countr_zero(words)>(indices), ints, offsets_.data());
    }

    /// The sixteen bytes from each, as four floats or their bits.
    [[nodiscard]] HWY_INLINE std::array<Floats, 4> in(const Element* table) const {
        return simd::HWY_NAMESPACE::load_records(floats,
                                                 [&](std::size_t lane) HWY_ATTR { return of(lane, table); });
    }

    HWY_INLINE void prefetch(const Element* table) const {
        for (std::size_t lane = 0; lane < float_lanes; ++lane) {
            prefetch_to_read(of(lane, table));
        }
    }

    /// Enough for lanes that lie close together and in a line.
    HWY_INLINE void prefetch_ends(const Element* table) const {
        prefetch_to_read(of(0, table));
        prefetch_to_read(of(float_lanes - 1, table));
    }

    [[nodiscard]] HWY_INLINE const float* of(std::size_t lane, const Element* table) const {
        // Otherwise compilers extract each offset from the vector, which takes three times the instructions.
        const volatile std::int32_t* const offsets = offsets_.data();
        return reinterpret_cast<const float*>(table) + static_cast<std::uint32_t>(offsets[lane]);
    }

private:
    static constexpr std::size_t words = sizeof(Element) / 4;
    static_assert(std::has_single_bit(words));

    std::array<std::int32_t, float_lanes> offsets_;
};

template <class Element>
HWY_INLINE std::array<Floats, 4> records_at(const Element* table, Ints indices) {
    return RecordPlaces<Element>(indices).in(table);
}

/// The same, and quicker if the caller knows that the indices are all `alike`.
template <class Element>
HWY_INLINE std::array<Floats, 4> records_at(const Element* table, Ints indices, bool alike) {
    if (!alike) {
        return records_at(table, indices);
    }
    const Floats one = hn::LoadDup128(floats, reinterpret_cast<const float*>(table + hn::GetLane(indices)));
    return {hn::Broadcast<0>(one), hn::Broadcast<1>(one), hn::Broadcast<2>(one), hn::Broadcast<3>(one)};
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

/// Round the points whose weight is above 0.
HWY_INLINE Bounds bounds_of(const Points& points, const Values& weights) {
    Vectors low = splat(glm::vec3(endless));
    Vectors high = splat(glm::vec3(-endless));
    for (std::size_t at = 0; at < points.count; at += float_lanes) {
        const Vectors point = load(points, at);
        const FloatMask counts = hn::And(load(weights, at) > splat(0.0F), lanes_before(points.count, at));
        low =
            select(counts, {hn::Min(low.x, point.x), hn::Min(low.y, point.y), hn::Min(low.z, point.z)}, low);
        high = select(counts, {hn::Max(high.x, point.x), hn::Max(high.y, point.y), hn::Max(high.z, point.z)},
                      high);
    }
    const auto least = [](Floats lanes) HWY_ATTR { return hn::GetLane(hn::MinOfLanes(floats, lanes)); };
    const auto most = [](Floats lanes) HWY_ATTR { return hn::GetLane(hn::MaxOfLanes(floats, lanes)); };
    return {{least(low.x), least(low.y), least(low.z)}, {most(high.x), most(high.y), most(high.z)}};
}

/// `matrix * vector + offset`.
HWY_INLINE Vectors transformed(const glm::mat3& matrix, const Vectors& vector, glm::vec3 offset = {0, 0, 0}) {
    return fused(splat(matrix[0]), vector.x,
                 fused(splat(matrix[1]), vector.y, fused(splat(matrix[2]), vector.z, splat(offset))));
}

}  // namespace rr::fx::atmos::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
