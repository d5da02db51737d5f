// The edges and planes of the hardware's triangles, lines and rectangles. Positions count from a tile's
// corner.

#if defined(RETRORASTER_PSX_FORMS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_PSX_FORMS_INL
#undef RETRORASTER_PSX_FORMS_INL
#else
#define RETRORASTER_PSX_FORMS_INL
#endif

#include "gpu/render/setup_lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::psx::setup::HWY_NAMESPACE {

/// Divides as the hardware does for gradients: 12 fraction bits, rounded towards zero.
class GradientDivider {
public:
    HWY_INLINE explicit GradientDivider(V divisor_or_zero) {
        // The excess lifts exact quotients over rounding error, and is too small to lift any other.
        const auto scale = hn::Set(doubles, (1 << Plane::hardware_fraction_bits) * (1 + 0x1p-40));
        const V divisor = hn::IfThenElse(divisor_or_zero == hn::Zero(d), all(1), divisor_or_zero);
        lower_ = scale / hn::PromoteTo(doubles, hn::LowerHalf(half, divisor));
        upper_ = scale / hn::PromoteTo(doubles, hn::UpperHalf(half, divisor));
    }

    /// The quotient in a Plane's format.
    HWY_INLINE V operator()(V numerator) const {
        const auto lower =
            hn::DemoteTo(half, hn::PromoteTo(doubles, hn::LowerHalf(half, numerator)) * lower_);
        const auto upper =
            hn::DemoteTo(half, hn::PromoteTo(doubles, hn::UpperHalf(half, numerator)) * upper_);
        return hn::ShiftLeft<Plane::fraction_bits - Plane::hardware_fraction_bits>(
            hn::Combine(d, upper, lower));
    }

private:
    static constexpr hn::Half<D> half{};
    static constexpr hn::Repartition<double, D> doubles{};

    hn::Vec<hn::Repartition<double, D>> lower_;
    hn::Vec<hn::Repartition<double, D>> upper_;
};

HWY_INLINE Corners bytes_of(const Corners& words, int byte) {
    return each_of_three([&](int i) HWY_ATTR { return hn::ShiftRightSame(words[i], 8 * byte) & all(0xFF); });
}

class TriangleForm {
public:
    HWY_INLINE TriangleForm(const Corners& x, const Corners& y)
        : triangles_(x, y),
          divide_(triangles_.double_area()),
          to_second_{x[1] - x[0], y[1] - y[0]},
          to_third_{x[2] - x[0], y[2] - y[0]},
          anchor_(x, y) {}

    [[nodiscard]] HWY_INLINE EdgeLanes edges() const { return EdgeLanes::of(triangles_); }
    [[nodiscard]] HWY_INLINE PlaneLanes color(const Corners& words, int channel) const {
        return fit(bytes_of(words, channel));
    }
    [[nodiscard]] HWY_INLINE PlaneLanes uv(const Corners& words, int axis) const {
        return fit(bytes_of(words, axis));
    }

private:
    struct Step {
        V x;
        V y;
    };

    [[nodiscard]] HWY_INLINE PlaneLanes fit(const Corners& value) const {
        const V second = value[1] - value[0];
        const V third = value[2] - value[0];
        return PlaneLanes::through(anchor_.x(), anchor_.y(), rounding_level(anchor_.of(value)),
                                   divide_(second * to_third_.y - third * to_second_.y),
                                   divide_(third * to_second_.x - second * to_third_.x));
    }

    /// Vertices are whole pixels, and a pixel is sampled at its own coordinates.
    raster::HWY_NAMESPACE::TriangleLanes<D, raster::SampleGrid{}> triangles_;
    GradientDivider divide_;
    Step to_second_;
    Step to_third_;
    Anchor anchor_;
};

/// A line takes whole steps along its longer axis, from its left end, and on the other axis draws the pixel
/// nearest to the true line. As measured on consoles, a tie goes left in x, and away from the start in y.
class LineForm {
public:
    // Guessed: an upright line starts at its second vertex, and a dot at its first.
    HWY_INLINE LineForm(const Corners& x, const Corners& y)
        : keeps_order_(hn::Or(x[0] < x[1], hn::And(x[0] == x[1], y[0] == y[1]))),
          start_x_(at_start(x)),
          start_y_(at_start(y)),
          down_(hn::BroadcastSignBit(travel(y)) | all(1)),
          steep_(hn::Abs(travel(y)) > travel(x)),
          steps_(hn::Max(hn::Max(travel(x), hn::Abs(travel(y))), all(1))),
          drift_(hn::Min(travel(x), hn::Abs(travel(y)))),
          divide_(steps_) {}

    /// After i steps, the pixel m across is drawn if 0 <= 2 i drift - 2 m steps + steps - tie < 2 steps.
    [[nodiscard]] HWY_INLINE EdgeLanes edges() const {
        const V zero = hn::Zero(d);
        const V twice_steps = steps_ + steps_;
        const PlaneLanes side =
            walk(steps_ - hn::IfThenElseZero(steep_, all(1)), drift_ + drift_, zero - twice_steps);
        return {{side.per_x, zero - side.per_x, zero},
                {side.per_y, zero - side.per_y, zero},
                {side.offset, twice_steps - all(1) - side.offset, zero}};
    }

    [[nodiscard]] HWY_INLINE PlaneLanes color(const Corners& words, int channel) const {
        const Corners level = bytes_of(words, channel);
        return walk(rounding_level(at_start(level)), divide_(travel(level)), hn::Zero(d));
    }

private:
    [[nodiscard]] HWY_INLINE V at_start(const Corners& value) const {
        return hn::IfThenElse(keeps_order_, value[0], value[1]);
    }
    [[nodiscard]] HWY_INLINE V travel(const Corners& value) const {
        return hn::IfThenElse(keeps_order_, value[1], value[0]) - at_start(value);
    }

    /// The plane that starts at `value`, and has these steps along the longer axis and across it.
    [[nodiscard]] HWY_INLINE PlaneLanes walk(V value, V along, V across) const {
        return PlaneLanes::through(start_x_, start_y_, value, hn::IfThenElse(steep_, across, along),
                                   hn::IfThenElse(steep_, along, across) * down_);
    }

    hn::Mask<D> keeps_order_;
    V start_x_;
    V start_y_;
    V down_;  ///< 1, or -1 if it rises.
    hn::Mask<D> steep_;
    V steps_;
    V drift_;
    GradientDivider divide_;
};

/// A rectangle has no edges and one colour.
class RectangleForm {
public:
    HWY_INLINE RectangleForm(const Corners& x, const Corners& y) : left_(x[0]), top_(y[0]) {}

    [[nodiscard]] HWY_INLINE PlaneLanes uv(const Corners& words, int axis) const {
        const Pairs steps = hn::BitCast(halves, words[1]);
        const V step = hn::ShiftLeft<Plane::fraction_bits>(axis == 0 ? x_of(steps) : y_of(steps));
        return PlaneLanes::through(left_, top_, rounding_level(bytes_of(words, axis)[0]),
                                   axis == 0 ? step : hn::Zero(d), axis == 0 ? hn::Zero(d) : step);
    }

private:
    V left_;
    V top_;
};

}  // namespace rr::psx::setup::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
