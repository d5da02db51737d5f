// Fits planes through what a triangle has at its corners, one triangle to a lane.

#if defined(RETRORASTER_GX_PLANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_GX_PLANES_INL
#undef RETRORASTER_GX_PLANES_INL
#else
#define RETRORASTER_GX_PLANES_INL
#endif

#include "batch/geometry_state.hpp"
#include "vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::gx::HWY_NAMESPACE {

using Corners = std::array<Floats, 3>;

/// By corner, one of the vertices' groups of four.
using VertexGroup = std::array<std::array<Floats, 4>, 3>;

/// A Plane's offset, per_x and per_y.
using PlaneLanes = std::array<Floats, 3>;

class PlaneFitter {
public:
    /// Positions are in pixels.
    HWY_INLINE PlaneFitter(const Corners& x, const Corners& y) : first_x_(x[0]), first_y_(y[0]) {
        const Floats inverse_area = floats(1) / double_area(x, y);
        second_per_x_ = (y[2] - y[0]) * inverse_area;
        third_per_x_ = (y[0] - y[1]) * inverse_area;
        second_per_y_ = (x[0] - x[2]) * inverse_area;
        third_per_y_ = (x[1] - x[0]) * inverse_area;
    }

    static HWY_INLINE Floats double_area(const Corners& x, const Corners& y) {
        return (x[1] - x[0]) * (y[2] - y[0]) - (x[2] - x[0]) * (y[1] - y[0]);
    }

    /// The plane's value for a pixel is the one at `sample`, in x and y, from the pixel's top left corner. If
    /// the three values are the same, it is exactly that everywhere.
    [[nodiscard]] HWY_INLINE PlaneLanes fit(const Corners& value, float sample = 0.5F) const {
        const Floats second = value[1] - value[0];
        const Floats third = value[2] - value[0];
        const Floats per_x = second * second_per_x_ + third * third_per_x_;
        const Floats per_y = second * second_per_y_ + third * third_per_y_;
        return {value[0] + (per_x * (floats(sample) - first_x_) + per_y * (floats(sample) - first_y_)), per_x,
                per_y};
    }

private:
    Floats first_x_;
    Floats first_y_;
    // How the weights of the second and third corners change across the screen.
    Floats second_per_x_;
    Floats third_per_x_;
    Floats second_per_y_;
    Floats third_per_y_;
};

/// Pixels round a colour or coordinate to the nearest integer. With this added, that rounds it down, except
/// that a whole number survives the errors of interpolation.
inline constexpr float round_down = -0.25F;

/// Colours are linear on the screen, as in Dolphin's software renderer.
HWY_INLINE void fit_color(const PlaneFitter& fitter, const std::array<Ints, 3>& colors, hn::Mask<IntTag> flat,
                          PlaneLanes* planes) {
    for (int byte = 0; byte < 4; ++byte) {
        const auto level = [&](std::size_t corner)
                               HWY_ATTR { return hn::ConvertTo(df, byte_of(colors[corner], byte)); };
        planes[byte] = fitter.fit({level(0), level(1), level(2)});
        planes[byte][0] += floats(round_down);
    }
    planes[0][0] = hn::BitCast(df, hn::IfThenElse(flat, colors[0], hn::BitCast(di, planes[0][0])));
}

/// The planes of s, t and q, each times `weight`. The last is only fitted if `projective`.
HWY_INLINE void fit_coordinate(const PlaneFitter& fitter, const VertexGroup& stq, const Corners& weight,
                               bool projective, PlaneLanes* planes) {
    for (std::size_t axis = 0; axis < 2; ++axis) {
        const auto value = [&](std::size_t corner) HWY_ATTR {
            return (stq[corner][axis] + stq[corner][2] * floats(round_down)) * weight[corner];
        };
        planes[axis] = fitter.fit({value(0), value(1), value(2)});
    }
    if (projective) {
        planes[2] = fitter.fit({stq[0][2] * weight[0], stq[1][2] * weight[1], stq[2][2] * weight[2]});
    }
}

}  // namespace rr::gx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
