// Interpolates the volumes of cell_volume.hpp.

#if defined(RETRORASTER_ATMOSPHERE_CELL_VOLUME_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_ATMOSPHERE_CELL_VOLUME_INL
#undef RETRORASTER_ATMOSPHERE_CELL_VOLUME_INL
#else
#define RETRORASTER_ATMOSPHERE_CELL_VOLUME_INL
#endif

#include "atmosphere/common/grids-inl.hpp"
#include "atmosphere/fog/cell_volume.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::atmos::HWY_NAMESPACE {

/// `at` counts cells, with each value at a whole number.
HWY_INLINE Floats sample(const CellVolume& volume, const Vectors& at) {
    const CellPlace across = CellPlace::clamped(at.x, volume.size.x);
    const CellPlace down = CellPlace::clamped(at.y, volume.size.y);
    const CellPlace deep = CellPlace::clamped(at.z, volume.size.z);
    const Ints line = deep.cell * splat_int(volume.size.y) + down.cell;
    const Ints offsets = hn::ShiftLeft<2>(line * splat_int(volume.stride) + across.cell);
    const auto along = [&](int y, int z) HWY_ATTR {
        const auto [left, right] = gather_pairs(volume.line(y, z), offsets);
        return lerp(hn::Abs(hn::BitCast(floats, left)), hn::Abs(hn::BitCast(floats, right)), across.fraction);
    };
    return lerp(lerp(along(0, 0), along(1, 0), down.fraction), lerp(along(0, 1), along(1, 1), down.fraction),
                deep.fraction);
}

}  // namespace rr::fx::atmos::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
