// Interpolates the tables of grids.hpp. Coordinates count cells, with each value at a whole number. Any
// coordinate is safe, NaN included.

#if defined(RETRORASTER_ATMOSPHERE_GRIDS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_ATMOSPHERE_GRIDS_INL
#undef RETRORASTER_ATMOSPHERE_GRIDS_INL
#else
#define RETRORASTER_ATMOSPHERE_GRIDS_INL
#endif

#include <array>

#include <cstring>

#include "atmosphere/common/grids.hpp"
#include "atmosphere/common/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::atmos::HWY_NAMESPACE {

/// A coordinate as a cell and the way through it.
struct CellPlace {
    Ints cell;
    Floats fraction;

    static HWY_INLINE CellPlace wrapped(Floats coordinate, int side_bits) {
        const Floats whole = hn::Floor(coordinate);
        return {truncate_to_int(whole) & splat_int((1 << side_bits) - 1), coordinate - whole};
    }

    static HWY_INLINE CellPlace clamped(Floats coordinate, int side) {
        const Floats held = clamp(coordinate, splat(0.0F), splat(static_cast<float>(side - 1)));
        const Ints cell = hn::Min(hn::Max(truncate_to_int(held), splat_int(0)), splat_int(side - 2));
        return {cell, held - hn::ConvertTo(floats, cell)};
    }
};

/// The two 32-bit words at each of `offsets` bytes past `base`.
HWY_INLINE std::array<Ints, 2> gather_pairs(const void* base, Ints offsets) {
    constexpr hn::Repartition<std::int64_t, decltype(ints)> wide;
    constexpr hn::Half<decltype(ints)> half;
    const auto* const table = static_cast<const std::int64_t*>(base);
    const Ints low =
        hn::BitCast(ints, hn::GatherOffset(wide, table, hn::PromoteTo(wide, hn::LowerHalf(half, offsets))));
    const Ints high =
        hn::BitCast(ints, hn::GatherOffset(wide, table, hn::PromoteTo(wide, hn::UpperHalf(half, offsets))));
    return {hn::ConcatEven(ints, high, low), hn::ConcatOdd(ints, high, low)};
}

/// The same, for a table so coarse that the lanes mostly want one pair.
HWY_INLINE std::array<Ints, 2> gather_close_pairs(const void* base, Ints offsets) {
    if (!all_alike(offsets)) {
        return gather_pairs(base, offsets);
    }
    std::array<std::int32_t, 2> pair;
    std::memcpy(pair.data(), static_cast<const std::byte*>(base) + hn::GetLane(offsets), sizeof(pair));
    return {splat_int(pair[0]), splat_int(pair[1])};
}

/// A coordinate in 128ths of a cell. Integers then interpolate with half the instructions that floats need.
struct FinePlace {
    Ints steps;

    HWY_INLINE explicit FinePlace(Floats coordinate) : steps(round_to_int(coordinate * splat(128.0F))) {}

    HWY_INLINE explicit FinePlace(Ints in_steps) : steps(in_steps) {}

    [[nodiscard]] HWY_INLINE Ints cell(int side_bits) const {
        return hn::ShiftRight<7>(steps) & splat_int((1 << side_bits) - 1);
    }

    [[nodiscard]] HWY_INLINE Floats fraction() const {
        return hn::ConvertTo(floats, steps & splat_int(127)) * splat(1.0F / 128);
    }

    /// The weights of the cell's two ends as bytes that add up to 127, twice over.
    [[nodiscard]] HWY_INLINE Ints byte_weights() const {
        alignas(16) static constexpr std::array<std::int32_t, 4> lowest{0, 0x04040404, 0x08080808,
                                                                        0x0C0C0C0C};
        return hn::TableLookupBytes(steps & splat_int(127), hn::LoadDup128(ints, lowest.data())) ^
               splat_int(0x007F007F);
    }

    /// The same as 16-bit integers that add up to 128.
    [[nodiscard]] HWY_INLINE Ints short_weights() const {
        const Ints part = steps & splat_int(127);
        return hn::ShiftLeft<16>(part) | (splat_int(128) - part);
    }
};

inline constexpr hn::Repartition<std::int16_t, decltype(ints)> int_halves;

/// In each word, the sum of the products of its signed halves.
HWY_INLINE Floats blend_halves(Ints halves, Ints weights) {
    Ints odd = hn::Zero(ints);
    const Ints even = hn::ReorderWidenMulAccumulate(ints, hn::BitCast(int_halves, halves),
                                                    hn::BitCast(int_halves, weights), hn::Zero(ints), odd);
    return hn::ConvertTo(floats, hn::RearrangeToOddPlusEven(even, odd));
}

/// What blend_bytes() gives if every corner is 1.
inline constexpr float blended_unit = 127 * 128;

HWY_INLINE Floats blend_bytes(Ints corners, FinePlace across, FinePlace down) {
    const auto rows = simd::HWY_NAMESPACE::multiply_add_bytes(hn::BitCast(int_halves, corners),
                                                              hn::BitCast(int_halves, across.byte_weights()));
    return blend_halves(hn::BitCast(ints, rows), down.short_weights());
}

/// Of two neighbouring words of a ByteVolume.
HWY_INLINE Floats blend_cube(const std::array<Ints, 2>& sides, FinePlace across, FinePlace down,
                             FinePlace deep) {
    return lerp(blend_bytes(sides[0], down, deep), blend_bytes(sides[1], down, deep), across.fraction());
}

/// From 0 to 255.
HWY_INLINE Floats sample(const ByteMap& map, Floats x, Floats y) {
    const FinePlace across(x);
    const FinePlace down(y);
    const Ints index =
        hn::ShiftLeftSame(down.cell(map.height_bits), map.width_bits) | across.cell(map.width_bits);
    return blend_bytes(hn::GatherIndex(ints, map.cells.data(), index), across, down) *
           splat(1 / blended_unit);
}

/// From 0 to 255.
HWY_INLINE Floats sample(const ByteVolume& volume, const Vectors& at) {
    const FinePlace across(at.x);
    const FinePlace down(at.y);
    const FinePlace deep(at.z);
    const Ints row =
        hn::ShiftLeftSame(deep.cell(volume.depth_bits), volume.height_bits) | down.cell(volume.height_bits);
    const Ints index = hn::ShiftLeftSame(row, volume.width_bits) + row + across.cell(volume.width_bits);
    return blend_cube(gather_pairs(volume.cells.data(), hn::ShiftLeft<2>(index)), across, down, deep) *
           splat(1 / blended_unit);
}

HWY_INLINE Floats sample(const FloatMap& map, Floats x, Floats y) {
    const CellPlace across = CellPlace::clamped(x, map.size.width);
    const CellPlace down = CellPlace::clamped(y, map.size.height);
    const Ints offsets = hn::ShiftLeft<2>(down.cell * splat_int(map.size.width) + across.cell);
    const auto along = [&](const float* row) HWY_ATTR {
        const auto [left, right] = gather_pairs(row, offsets);
        return lerp(hn::BitCast(floats, left), hn::BitCast(floats, right), across.fraction);
    };
    return lerp(along(map.values.data()), along(map.values.data() + map.size.width), down.fraction);
}

}  // namespace rr::fx::atmos::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
