// Where along a group of columns the far march takes its totals.

#if defined(RETRORASTER_ATMOSPHERE_FAR_GROUP_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_ATMOSPHERE_FAR_GROUP_INL
#undef RETRORASTER_ATMOSPHERE_FAR_GROUP_INL
#else
#define RETRORASTER_ATMOSPHERE_FAR_GROUP_INL
#endif

#include <algorithm>

#include "atmosphere/common/lanes-inl.hpp"
#include "atmosphere/common/moment.hpp"
#include "atmosphere/sky/far_march.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::atmos::HWY_NAMESPACE {

inline constexpr int far_lanes = static_cast<int>(float_lanes);

/// A far slice is thicker than a layer of fog, so ground that lay between two would show bands. Where a
/// column is pinned, the slices just behind its surface are therefore drawn in to it.
class FarGroup {
public:
    /// It goes as far as any column within `margin` of it needs.
    HWY_NOINLINE FarGroup(const FarMarch& march, int first_column, int row, int margin)
        : first_column_(first_column), row_(row) {
        const Columns& columns = march.columns;
        const float reach = farthest_around(columns, margin);
        while (stretches_ + 1 < march.volume->slices && march.distances[stretches_] <= reach * 1.001F) {
            ++stretches_;
        }
        rays_.count = far_group;
        for (int lane = 0; lane < far_group; lane += far_lanes) {
            const std::size_t at = static_cast<std::size_t>(row) * columns.stride + first_column + lane;
            store({load(&columns.x[at]), load(&columns.y[at]), load(&columns.z[at])}, rays_, lane);
            place_slices(march, at, lane);
        }
    }

    [[nodiscard]] int first_column() const { return first_column_; }
    [[nodiscard]] int row() const { return row_; }
    [[nodiscard]] int stretches() const { return stretches_; }
    [[nodiscard]] const Rays& rays() const { return rays_; }

    /// Metres to a share of the way through a stretch.
    [[nodiscard]] HWY_INLINE Floats distance(int stretch, float share, int lane) const {
        return lerp(load(&bounds_[stretch][lane]), load(&bounds_[stretch + 1][lane]), splat(share));
    }

    /// The same, but kept out of the ground where that is near, since it is dark there.
    [[nodiscard]] HWY_INLINE Floats open_distance(int stretch, Floats share, int lane) const {
        const Floats surface = load(&surfaces_[lane]) * splat(0.99F);
        const Floats from = load(&bounds_[stretch][lane]);
        const Floats limit = hn::IfThenElse(from < surface * splat(1.4F), surface, splat(endless));
        return lerp(hn::Min(from, limit), hn::Min(load(&bounds_[stretch + 1][lane]), limit), share);
    }

    /// Whether any of a stretch is lower than this many metres above the eye.
    [[nodiscard]] HWY_INLINE bool dips_below(float height, int stretch) const {
        Floats lowest = splat(endless);
        for (int lane = 0; lane < far_group; lane += far_lanes) {
            const Floats rise = load(rays_.y, lane);
            lowest = hn::Min(lowest, hn::Min(rise * load(&bounds_[stretch][lane]),
                                             rise * load(&bounds_[stretch + 1][lane])));
        }
        return any(lowest < splat(height));
    }

private:
    [[nodiscard]] float farthest_around(const Columns& columns, int margin) const {
        const int left = std::max(first_column_ - margin, 0);
        const int right = std::min(first_column_ + far_group + margin, columns.count.width);
        float farthest = 0;
        for (int y = std::max(row_ - margin, 0); y <= std::min(row_ + margin, columns.count.height - 1);
             ++y) {
            const float* const row = &columns.farthest[static_cast<std::size_t>(y) * columns.stride];
            farthest = std::max(farthest, *std::max_element(row + left, row + right));
        }
        return farthest;
    }

    HWY_INLINE void place_slices(const FarMarch& march, std::size_t at, int lane) {
        const Floats nearest = load(&march.columns.nearest[at]);
        const Floats farthest = load(&march.columns.farthest[at]);
        const Floats pin = load(&march.pins[at]);
        const Floats middle = load(&march.surfaces[at]);
        store(lerp(farthest, middle, pin), &surfaces_[lane]);
        // Where the sea shows, fog ends a little below it, unless there is land that lies lower still.
        const Floats to_seabed = splat(std::max(march.eye_height, 0.0F) + 30) /
                                 hn::Max(hn::Neg(load(rays_.y, lane)), splat(1e-7F));
        const FloatMask sunken = hn::And(nearest > to_seabed, nearest < splat(endless));
        const Floats end =
            hn::IfThenElse(hn::AndNot(sunken, farthest >= splat(endless)), to_seabed, splat(endless));
        Floats last = splat(march.distances[0]);
        store(last, &bounds_[0][lane]);
        for (int slice = 1; slice <= stretches_; ++slice) {
            const Floats distance = splat(march.distances[slice]);
            const Floats moved = hn::Min(lerp(distance, middle, pin), distance);
            const FloatMask behind = splat(march.distances[slice - 1]) > farthest;
            last = hn::Max(last, hn::Min(hn::IfThenElse(behind, distance, moved), end));
            store(last, &bounds_[slice][lane]);
        }
    }

    int first_column_;
    int row_;
    int stretches_ = 0;
    Rays rays_;
    std::array<float, far_group> surfaces_;
    std::array<std::array<float, far_group>, most_far_slices> bounds_;
};

}  // namespace rr::fx::atmos::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
