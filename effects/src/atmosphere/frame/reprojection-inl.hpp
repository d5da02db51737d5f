// Reads the last frame with a Catmull-Rom filter, and with no gathers. The pixels of a tile's row move nearly
// alike, so they share a window of whole-pixel shifts. Each shift is one load, which each lane weighs for
// itself.

#if defined(RETRORASTER_ATMOSPHERE_REPROJECTION_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_ATMOSPHERE_REPROJECTION_INL
#undef RETRORASTER_ATMOSPHERE_REPROJECTION_INL
#else
#define RETRORASTER_ATMOSPHERE_REPROJECTION_INL
#endif

#include <algorithm>
#include <cmath>

#include "atmosphere/common/lens-inl.hpp"
#include "atmosphere/common/pixel_plane.hpp"
#include "atmosphere/frame/reprojection.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::atmos::HWY_NAMESPACE {

HWY_INLINE Floats catmull_rom(Floats offset) {
    const Floats apart = hn::Abs(offset);
    const Floats short_of_two = hn::Max(splat(2.0F) - apart, splat(0.0F));
    return hn::IfThenElse(apart < splat(1.0F),
                          fused(apart * apart, fused(apart, splat(1.5F), splat(-2.5F)), splat(1.0F)),
                          short_of_two * short_of_two * fused(apart, splat(-0.5F), splat(0.5F)));
}

/// Where the pixels of one row of a tile were.
class RowMotion {
public:
    /// Pixels that stray past a window of this many shifts get weights that add up to less than 1.
    static constexpr int widest_window = 8;

    /// Comes first.
    HWY_INLINE void start(Point first) {
        first_ = first;
        least_.fill(splat(far_off));
        most_.fill(splat(-far_off));
    }

    /// Notes the vector that is `across` pixels along. `nearness` is 1 over the depth.
    HWY_INLINE void track(const Reprojection& reprojection, int across, Floats nearness, FloatMask wanted) {
        track(reprojection.turned, splat(reprojection.parallax), across, nearness, wanted);
    }

    /// The same with a parallax for each pixel.
    HWY_INLINE void track(const Lens& turned, const Vectors& parallax, int across, Floats nearness,
                          FloatMask wanted) {
        const Floats x = positions_from(first_.x + across);
        const Floats y = splat(static_cast<float>(first_.y));
        const Vectors was = fused(parallax, nearness, through(turned, x, y));
        const Floats scale = splat(1.0F) / hn::Max(was.z, splat(1e-6F));
        const std::array shift{was.x * scale - x, was.y * scale - y};
        for (std::size_t axis = 0; axis < 2; ++axis) {
            const Floats held = clamp(shift[axis], splat(-far_off), splat(far_off));
            store(held, &shifts_[axis][across]);
            least_[axis] = hn::Min(least_[axis], hn::IfThenElse(wanted, held, splat(far_off)));
            most_[axis] = hn::Max(most_[axis], hn::IfThenElse(wanted, held, splat(-far_off)));
        }
    }

    /// Chooses the window, once all are tracked. It is empty if none was wanted or all came from outside.
    HWY_INLINE void settle(Size plane) {
        std::array<int, 2> first{};
        std::array<int, 2> end{};
        for (std::size_t axis = 0; axis < 2; ++axis) {
            // The slack keeps rounding from widening the window of a view at rest.
            const auto whole_below = [](float value) {
                return static_cast<int>(value + 2 * far_off) - 2 * static_cast<int>(far_off);
            };
            first[axis] = whole_below(hn::GetLane(hn::MinOfLanes(floats, least_[axis])) + 0.01F) - 1;
            end[axis] = 2 - whole_below(0.01F - hn::GetLane(hn::MaxOfLanes(floats, most_[axis])));
            end[axis] = std::min(end[axis], first[axis] + widest_window);
        }
        constexpr Size border = PixelPlane<float>::border;
        const Rect readable{-border.width, -border.height, plane.width + border.width - LightTile::width,
                            plane.height + border.height};
        window_ = intersection({first[0], first[1], end[0], end[1]}, readable.moved(Point{} - first_));
    }

    [[nodiscard]] bool empty() const { return window_.empty(); }

    /// Pixels, along both axes together.
    [[nodiscard]] HWY_INLINE Floats speed(int across) const {
        return hn::Abs(load(&shifts_[0][across])) + hn::Abs(load(&shifts_[1][across]));
    }

    [[nodiscard]] HWY_INLINE FloatMask came_from_within(int across, Size plane) const {
        const auto within = [](Floats place, int side) HWY_ATTR {
            return hn::And(place > splat(-1.0F), place < splat(static_cast<float>(side)));
        };
        return hn::And(within(positions_from(first_.x + across) + load(&shifts_[0][across]), plane.width),
                       within(splat(static_cast<float>(first_.y)) + load(&shifts_[1][across]), plane.height));
    }

    /// Calls `tap(offset, across, down)` for each shift, with its offset in a plane of that stride, and what
    /// `convert` makes of its weight along each axis.
    template <typename Convert, typename Tap>
    HWY_INLINE void filter(int across, std::ptrdiff_t stride, const Convert& convert, const Tap& tap) const {
        std::array<decltype(convert(Floats{})), widest_window> weights;
        const int width = window_.width();
        Floats apart = load(&shifts_[0][across]) - splat(static_cast<float>(window_.left));
        for (int x = 0; x < width; ++x, apart = apart - splat(1.0F)) {
            weights[x] = convert(catmull_rom(apart));
        }
        apart = load(&shifts_[1][across]) - splat(static_cast<float>(window_.top));
        for (int y = window_.top; y < window_.bottom; ++y, apart = apart - splat(1.0F)) {
            const auto row_weight = convert(catmull_rom(apart));
            const std::ptrdiff_t start = y * stride + window_.left + across;
            for (int x = 0; x < width; ++x) {
                tap(start + x, weights[x], row_weight);
            }
        }
    }

private:
    static constexpr float far_off = 2048;

    std::array<Floats, 2> least_;
    std::array<Floats, 2> most_;
    std::array<std::array<float, LightTile::width>, 2> shifts_;
    Point first_;
    Rect window_;
};

}  // namespace rr::fx::atmos::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
