// The hardware's setup, carried over to vertices and texture coordinates that have fractions.

#if defined(RETRORASTER_PSX_FINE_SETUP_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_PSX_FINE_SETUP_INL
#undef RETRORASTER_PSX_FINE_SETUP_INL
#else
#define RETRORASTER_PSX_FINE_SETUP_INL
#endif

#include "gpu/render/setup_lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::psx::setup::HWY_NAMESPACE {

inline constexpr hn::Repartition<double, D> dd;
using Doubles = hn::Vec<hn::Repartition<double, D>>;

/// The lower (0) or upper (1) half of the lanes.
HWY_INLINE Doubles half_as_doubles(V value, std::size_t which) {
    const hn::Half<D> half;
    return hn::PromoteTo(dd, which == 0 ? hn::LowerHalf(half, value) : hn::UpperHalf(half, value));
}

/// The low 32 bits of the nearest integers.
HWY_INLINE V wrap_halves(Doubles lower, Doubles upper) {
    const Doubles rounder = hn::Set(dd, integer_rounder);
    return hn::ConcatEven(d, hn::BitCast(d, upper + rounder), hn::BitCast(d, lower + rounder));
}

HWY_INLINE V span_of(const Corners& value) {
    return hn::Max(hn::Max(value[0], value[1]), value[2]) - hn::Min(hn::Min(value[0], value[1]), value[2]);
}

/// Gradients for half of the lanes. Their products pass 32 bits, but doubles hold them exactly.
class FineGradients {
public:
    /// In a Plane's format, not yet wrapped.
    struct Steps {
        Doubles per_x;
        Doubles per_y;
        Doubles to_anchor;  ///< From the pixel that the anchor lies in.
    };

    HWY_INLINE FineGradients(const Corners& x, const Corners& y, const Anchor& anchor, std::size_t which)
        : second_x_(half_as_doubles(x[1] - x[0], which)),
          second_y_(half_as_doubles(y[1] - y[0], which)),
          third_x_(half_as_doubles(x[2] - x[0], which)),
          third_y_(half_as_doubles(y[2] - y[0], which)),
          anchor_x_(half_as_doubles(anchor.x() & all(subpixels - 1), which) * hn::Set(dd, 1.0 / subpixels)),
          anchor_y_(half_as_doubles(anchor.y() & all(subpixels - 1), which) * hn::Set(dd, 1.0 / subpixels)),
          which_(which) {
        const auto too_large = hn::Or(span_of(x) > all(max_span.width * subpixels),
                                      span_of(y) > all(max_span.height * subpixels));
        hardware_size_ = half_as_doubles(hn::VecFromMask(d, too_large), which) == hn::Zero(dd);
        // The excess lifts exact quotients over rounding error.
        constexpr double unit = (subpixels << (Plane::hardware_fraction_bits - fine_uv_bits)) * (1 + 0x1p-50);
        const Doubles double_area = second_x_ * third_y_ - third_x_ * second_y_;
        scale_ = hn::Set(dd, unit) / hn::IfThenElse(double_area == hn::Zero(dd), hn::Set(dd, 1), double_area);
    }

    /// Given how much more than the first corner the others have, with fine_uv_bits.
    [[nodiscard]] HWY_INLINE Steps operator()(V to_second, V to_third) const {
        const Doubles second = half_as_doubles(to_second, which_);
        const Doubles third = half_as_doubles(to_third, which_);
        const Doubles per_x = divide(second * third_y_ - third * second_y_);
        const Doubles per_y = divide(third * second_x_ - second * third_x_);
        return {per_x, per_y, per_x * anchor_x_ + per_y * anchor_y_};
    }

private:
    /// The hardware's truncated gradients stray by less than half a level across the triangles that it can
    /// draw. Larger ones keep all of a Plane's bits, so that the same holds and no colour wraps.
    [[nodiscard]] HWY_INLINE Doubles divide(Doubles numerator) const {
        const Doubles quotient = numerator * scale_;
        return hn::IfThenElse(hardware_size_, hn::Trunc(quotient), quotient) *
               hn::Set(dd, 1 << (Plane::fraction_bits - Plane::hardware_fraction_bits));
    }

    Doubles second_x_;
    Doubles second_y_;
    Doubles third_x_;
    Doubles third_y_;
    Doubles anchor_x_;
    Doubles anchor_y_;
    Doubles scale_;
    hn::Mask<hn::Repartition<double, D>> hardware_size_;
    std::size_t which_;
};

class FineForm {
public:
    HWY_INLINE FineForm(const Corners& x, const Corners& y)
        : triangles_(x, y), anchor_(x, y), lower_(x, y, anchor_, 0), upper_(x, y, anchor_, 1) {}

    [[nodiscard]] HWY_INLINE EdgeLanes edges() const { return EdgeLanes::of(triangles_); }
    [[nodiscard]] HWY_INLINE PlaneLanes color(const Corners& words, int channel) const {
        return fit<8>(words, channel);
    }
    [[nodiscard]] HWY_INLINE PlaneLanes uv(const Corners& words, int axis) const {
        return fit<16>(words, axis);
    }

private:
    /// The plane of one of the fields of the corners' words, of which the top eight bits are whole.
    template <int Width>
    [[nodiscard]] HWY_INLINE PlaneLanes fit(const Corners& words, int which) const {
        const Corners value = each_of_three([&](int i) HWY_ATTR {
            return hn::ShiftLeft<8 + fine_uv_bits - Width>(
                field_of<0, Width>(hn::ShiftRightSame(words[i], Width * which)));
        });
        const FineGradients::Steps lower = lower_(value[1] - value[0], value[2] - value[0]);
        const FineGradients::Steps upper = upper_(value[1] - value[0], value[2] - value[0]);
        const V start = hn::ShiftLeft<Plane::fraction_bits - fine_uv_bits>(anchor_.of(value)) +
                        all(1 << (Plane::fraction_bits - 1)) - wrap_halves(lower.to_anchor, upper.to_anchor);
        return PlaneLanes::through(
            hn::ShiftRight<subpixel_bits>(anchor_.x()), hn::ShiftRight<subpixel_bits>(anchor_.y()), start,
            wrap_halves(lower.per_x, upper.per_x), wrap_halves(lower.per_y, upper.per_y));
    }

    raster::HWY_NAMESPACE::TriangleLanes<D, raster::SampleGrid{subpixel_bits, 0}> triangles_;
    Anchor anchor_;
    FineGradients lower_;
    FineGradients upper_;
};

}  // namespace rr::psx::setup::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
