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
HWY_NOINLINE inline Floats sample(const CellVolume& volume, const Vectors& at) {
    const CellPlace across = CellPlace::clamped(at.x, volume.size.x);
    const CellPlace down = CellPlace::clamped(at.y, volume.size.y);
    const CellPlace deep = CellPlace::clamped(at.z, volume.size.z);
    const Ints line = deep.cell * splat_int(volume.size.y) + down.cell;
    const Ints index = line * splat_int(volume.stride) + across.cell;
    const auto blend = [&](const auto& pairs_at) HWY_ATTR {
        const auto along = [&](int y, int z) HWY_ATTR {
            const auto [left, right] = pairs_at(volume.line(y, z));
            return lerp(hn::Abs(hn::BitCast(floats, left)), hn::Abs(hn::BitCast(floats, right)),
                        across.fraction);
        };
        return lerp(lerp(along(0, 0), along(1, 0), down.fraction),
                    lerp(along(0, 1), along(1, 1), down.fraction), deep.fraction);
    };
    // Neighbouring lanes mostly want neighbouring cells, which are much quicker to load than to gather.
    const Ints lowest = hn::MinOfLanes(ints, index);
    if (hn::AllTrue(ints, index - lowest < splat_int(float_lanes))) {
        const auto order = hn::IndicesFromVec(floats, index - lowest);
        const std::int32_t first = hn::GetLane(lowest);
        return blend([&](const float* cells) HWY_ATTR {
            return std::array{hn::TableLookupLanes(load(cells + first), order),
                              hn::TableLookupLanes(load(cells + first + 1), order)};
        });
    }
    return blend([&](const float* cells) HWY_ATTR { return gather_pairs(cells, hn::ShiftLeft<2>(index)); });
}

}  // namespace rr::fx::atmos::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
