// One vector of neighbouring columns. The froxels' kernels take a bundle from front to back, so that all its
// froxels stay in the first-level cache.

#if defined(RETRORASTER_ATMOSPHERE_BUNDLE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_ATMOSPHERE_BUNDLE_INL
#undef RETRORASTER_ATMOSPHERE_BUNDLE_INL
#else
#define RETRORASTER_ATMOSPHERE_BUNDLE_INL
#endif

#include <algorithm>
#include <array>

#include "atmosphere/clouds/cloudscape.hpp"
#include "atmosphere/fog/froxel_job.hpp"
#include "atmosphere/fog/lamp_sweep-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::atmos::HWY_NAMESPACE {

inline constexpr int bundle_width = static_cast<int>(float_lanes);
inline constexpr int vectors_per_batch = static_cast<int>(batch_capacity / float_lanes);

template <typename Lanes>
using BySlab = std::array<Lanes, FroxelGrid::most_slabs>;
template <typename Lanes>
using BySlice = std::array<Lanes, FroxelGrid::most_slices>;

/// The part of a slab or slice that shows. Its length is 0 where none does.
struct Stretch {
    Floats start;
    Floats length;

    [[nodiscard]] HWY_INLINE FloatMask shows() const { return length > splat(0.0F); }
    [[nodiscard]] HWY_INLINE Floats at(Floats share) const { return fused(length, share, start); }
};

struct Bundle {
    Vectors ray;
    Floats end;  ///< Metres, past which each column is hidden or empty.
    int column = 0;
    int row = 0;
    int slabs = 0;  ///< That show in any of the columns.

    static HWY_NOINLINE Bundle of(const FroxelJob& job, int column, int row) {
        const Columns& columns = job.columns;
        const int at = row * columns.stride + column;
        const Vectors ray{load(&columns.x[at]), load(&columns.y[at]), load(&columns.z[at])};
        Floats end = hn::Min(load(&columns.farthest[at]), splat(froxel_reach));
        if (job.cloud.samples == 0 && job.media.empty()) {
            end = hn::Min(end, way_out_of_fog(job, ray.y));
        }
        const float farthest = hn::GetLane(hn::MaxOfLanes(floats, end));
        return {ray, end, column, row, farthest > 0 ? job.grid.slice_at(farthest) / job.grid.cuts + 1 : 0};
    }

    [[nodiscard]] HWY_INLINE Stretch between(float from, float to) const {
        return {splat(from), clamp(end, splat(from), splat(to)) - splat(from)};
    }
    [[nodiscard]] HWY_INLINE Stretch slab(const FroxelGrid& grid, int index) const {
        return between(grid.slab_edge(index), grid.slab_edge(index + 1));
    }
    [[nodiscard]] HWY_INLINE Stretch slice(const FroxelGrid& grid, int index) const {
        return between(grid.edges[index], grid.edges[index + 1]);
    }

    [[nodiscard]] HWY_INLINE bool meets(const BinnedLamp& bin) const {
        return row >= bin.columns.top && row < bin.columns.bottom && column < bin.columns.right &&
               column + bundle_width > bin.columns.left;
    }

    /// A bulb is blurred over the gap between columns, or it would sparkle as it passed them.
    [[nodiscard]] HWY_INLINE LampSweep sweep(const BinnedLamp& bin) const {
        return LampSweep::of(bin.lamp, ray, bin.gap * 0.6F);
    }

private:
    static HWY_INLINE Floats way_out_of_fog(const FroxelJob& job, Floats upward) {
        const float headroom = job.fog.ceiling() - job.moment.view.eye().y;
        if (headroom > 0) {
            return splat(headroom) / hn::Max(upward, splat(1e-6F));
        }
        return hn::IfThenElseZero(upward * splat(froxel_reach) < splat(headroom), splat(froxel_reach));
    }
};

/// What a lamp sends along a ray from one place, to a radian of the sweep and a metre of its miss.
HWY_NOINLINE inline Floats lamp_glow(const BinnedLamp& bin, const LampSweep& sweep, Floats angle,
                                     const SweepPoint& point) {
    // The tip of a cone would flicker between the columns, so it fades in as it widens.
    const Floats tip = bin.lamp.spot
                           ? ease(point.from_lamp * splat(bin.lamp.edge_sine / (bin.gap * 1.3F + 1e-6F)))
                           : splat(1.0F);
    return tip * sweep.scattering(bin.lamp, angle, point) *
           lamp_window(bin.lamp, point.from_lamp * point.from_lamp) *
           transmitted(point.from_lamp * splat(bin.dimming));
}

}  // namespace rr::fx::atmos::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
