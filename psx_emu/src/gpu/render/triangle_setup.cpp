#include "gpu/render/triangle_setup.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "gpu/render/triangle_setup.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <retroraster/simd/dispatch.hpp>

#include "gpu/render/setup_lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::psx::HWY_NAMESPACE {
namespace {

/// Vertices are whole pixels, and a pixel is sampled at its own coordinates.
using Triangles = raster::HWY_NAMESPACE::TriangleLanes<D, raster::SampleGrid{}>;

/// Divides by a triangle's doubled area as the hardware does: 12 fraction bits, rounded towards zero.
class GradientDivider {
public:
    HWY_INLINE explicit GradientDivider(V double_area) {
        // The excess lifts exact quotients over rounding error, and is too small to lift any other.
        const auto scale = hn::Set(doubles, (1 << Plane::hardware_fraction_bits) * (1 + 0x1p-40));
        const V divisor = hn::IfThenElse(double_area == hn::Zero(d), hn::Set(d, 1), double_area);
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

/// Fits planes through the values at a triangle's corners, with one half added at its anchor.
class PlaneFitter {
public:
    HWY_INLINE PlaneFitter(const Corners& x, const Corners& y, V double_area)
        : divide_(double_area),
          to_second_{x[1] - x[0], y[1] - y[0]},
          to_third_{x[2] - x[0], y[2] - y[0]},
          anchor_(x, y) {}

    /// The plane of byte `Byte` of the corners' words.
    template <int Byte>
    [[nodiscard]] HWY_INLINE PlaneLanes fit(const Corners& words) const {
        Corners value;
        for (std::size_t i = 0; i < 3; ++i) {
            value[i] = hn::ShiftRight<8 * Byte>(words[i]) & hn::Set(d, 0xFF);
        }
        const V second = value[1] - value[0];
        const V third = value[2] - value[0];
        const V per_x = divide_(second * to_third_.y - third * to_second_.y);
        const V per_y = divide_(third * to_second_.x - second * to_third_.x);
        const V start = hn::ShiftLeft<Plane::fraction_bits>(anchor_.of(value)) +
                        hn::Set(d, 1 << (Plane::fraction_bits - 1));
        return {per_x, per_y, start - per_x * anchor_.x() - per_y * anchor_.y()};
    }

private:
    struct Pair {
        V x;
        V y;
    };

    GradientDivider divide_;
    Pair to_second_;
    Pair to_third_;
    Anchor anchor_;
};

HWY_INLINE void set_up_vector(Batch& batch, const TriangleGroup& group, int first_lane) {
    const Corners position = load_corners(group.position, first_lane);
    Corners x;
    Corners y;
    for (std::size_t i = 0; i < 3; ++i) {
        x[i] = hn::ShiftRight<16>(hn::ShiftLeft<16>(position[i]));
        y[i] = hn::ShiftRight<16>(position[i]);
    }
    const Triangles triangles(x, y);
    const Records records(batch, &group.primitive[first_lane]);
    records.store_edges(triangles);

    const PlaneFitter fitter(x, y, triangles.double_area());
    const Corners color = load_corners(group.color, first_lane);
    const Corners uv = load_corners(group.uv, first_lane);
    records.store_planes({fitter.fit<0>(color), fitter.fit<1>(color), fitter.fit<2>(color)},
                         {fitter.fit<0>(uv), fitter.fit<1>(uv)});
}

HWY_FLATTEN void set_up_triangles(Batch& batch, int begin, int end) {
    set_up_groups<set_up_vector>(batch, batch.triangles, begin, end);
}

}  // namespace
}  // namespace rr::psx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rr::psx {

TriangleSetup triangle_setup_for(Isa isa) {
    return RR_KERNEL_FOR(isa, set_up_triangles);
}

}  // namespace rr::psx
#endif
