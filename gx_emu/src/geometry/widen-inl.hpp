// Gives width to the triangles that the Clipper makes of lines and points. The two of each are in
// neighbouring lanes.

#if defined(RETRORASTER_GX_WIDEN_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_GX_WIDEN_INL
#undef RETRORASTER_GX_WIDEN_INL
#else
#define RETRORASTER_GX_WIDEN_INL
#endif

#include "geometry/clipper.hpp"
#include "geometry/planes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::gx::HWY_NAMESPACE {

class Widener {
public:
    /// `corners` is 2 for lines and 1 for points.
    HWY_INLINE Widener(const View& view, int corners) : sizes_(view.lines_and_points), lines_(corners == 2) {
        const Floats second = corners == 1 && points_are_rectangles(view)
                                  ? floats(0)
                                  : hn::ConvertTo(df, hn::Iota(di, 0) & ints(1));
        across_ = {floats(0), floats(1), floats(1) - second};
        down_ = {floats(0), second, floats(1)};
    }

    HWY_INLINE void move(VertexGroup& screen) const {
        // Widths are in sixths of a pixel.
        const Floats half = floats(static_cast<float>(lines_ ? sizes_.line_width : sizes_.point_size) / 12);
        Floats x = half;
        Floats y = half;
        if (lines_) {
            // Measured: a line is widened along y or x, whichever is more across it, and not at right angles.
            const Floats travel_x = screen[1][0] - screen[0][0];
            const Floats travel_y = screen[1][1] - screen[0][1];
            const auto level = hn::Abs(travel_x) > hn::Abs(travel_y);
            x = hn::IfThenZeroElse(level, hn::IfThenElse(travel_y > floats(0), hn::Neg(half), half));
            y = hn::IfThenElseZero(level, hn::IfThenElse(travel_x > floats(0), half, hn::Neg(half)));
        }
        const Corners& across = lines_ ? down_ : across_;
        for (std::size_t i = 0; i < 3; ++i) {
            screen[i][0] += (across[i] + across[i] - floats(1)) * x;
            screen[i][1] += (down_[i] + down_[i] - floats(1)) * y;
        }
    }

    /// Moves a coordinate by a share of its scale, if its texgen asks for that.
    HWY_INLINE void spread(const Coordinate& coordinate, VertexGroup& stq) const {
        const Spread amount = lines_ ? sizes_.line_spread : sizes_.point_spread;
        if (amount == Spread::none ||
            !(lines_ ? coordinate.texgen.spread_on_lines : coordinate.texgen.spread_on_points)) {
            return;
        }
        const float share = static_cast<float>(1 << static_cast<int>(amount)) / 32;
        for (std::size_t i = 0; i < 3; ++i) {
            stq[i][0] += (lines_ ? down_ : across_)[i] * floats(share * coordinate.scale.x);
            stq[i][1] += down_[i] * floats(lines_ ? 0 : share * coordinate.scale.y);
        }
    }

private:
    LinesAndPoints sizes_;
    bool lines_;
    // Where in the quad each corner is, as 0 or 1. Across a line is from its start to its end.
    Corners across_;
    Corners down_;
};

}  // namespace rr::gx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
