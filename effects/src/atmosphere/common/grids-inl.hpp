// Interpolates the tables of grids.hpp. Coordinates count cells, with each value at a whole number. Any
// coordinate is safe, NaN included.

#if defined(RETRORASTER_ATMOSPHERE_GRIDS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_ATMOSPHERE_GRIDS_INL
#undef RETRORASTER_ATMOSPHERE_GRIDS_INL
#else
#define RETRORASTER_ATMOSPHERE_GRIDS_INL
#endif

#include <array>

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
    constexpr hn::Repartition<std::int64_t, decltype(ints)> pairs;
    constexpr hn::Half<decltype(ints)> half;
    const auto* const table = static_cast<const std::int64_t*>(base);
    const Ints low =
        hn::BitCast(ints, hn::GatherOffset(pairs, table, hn::PromoteTo(pairs, hn::LowerHalf(half, offsets))));
    const Ints high =
        hn::BitCast(ints, hn::GatherOffset(pairs, table, hn::PromoteTo(pairs, hn::UpperHalf(half, offsets))));
    return {hn::ConcatEven(ints, high, low), hn::ConcatOdd(ints, high, low)};
}

HWY_INLINE Floats blend_corners(Ints corners, Floats across, Floats down) {
    const auto byte = [](Ints words) HWY_ATTR { return hn::ConvertTo(floats, words & splat_int(0xFF)); };
    return lerp(lerp(byte(corners), byte(hn::ShiftRight<8>(corners)), across),
                lerp(byte(hn::ShiftRight<16>(corners)), byte(hn::ShiftRight<24>(corners)), across), down);
}

/// From 0 to 255.
HWY_INLINE Floats sample(const ByteMap& map, Floats x, Floats y) {
    const CellPlace across = CellPlace::wrapped(x, map.width_bits);
    const CellPlace down = CellPlace::wrapped(y, map.height_bits);
    const Ints index = hn::ShiftLeftSame(down.cell, map.width_bits) | across.cell;
    return blend_corners(hn::GatherIndex(ints, map.cells.data(), index), across.fraction, down.fraction);
}

/// From 0 to 255.
HWY_INLINE Floats sample(const ByteVolume& volume, const Vectors& at) {
    const CellPlace across = CellPlace::wrapped(at.x, volume.width_bits);
    const CellPlace down = CellPlace::wrapped(at.y, volume.height_bits);
    const CellPlace deep = CellPlace::wrapped(at.z, volume.depth_bits);
    const Ints row = hn::ShiftLeftSame(deep.cell, volume.height_bits) | down.cell;
    const Ints index = hn::ShiftLeftSame(row, volume.width_bits) | across.cell;
    const auto [front, back] = gather_pairs(volume.cells.data(), hn::ShiftLeft<3>(index));
    return lerp(blend_corners(front, across.fraction, down.fraction),
                blend_corners(back, across.fraction, down.fraction), deep.fraction);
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
