#include "gpu/render/triangle_setup.hpp"

#include <span>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "gpu/render/triangle_setup.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <retroraster/raster/setup-inl.hpp>
#include <retroraster/simd/dispatch.hpp>
#include <retroraster/simd/transpose-inl.hpp>

HWY_BEFORE_NAMESPACE();
namespace rr::psx::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using D = hn::CappedTag<std::int32_t, TriangleGroup::size>;
using V = hn::Vec<D>;
using Corners = std::array<V, 3>;
constexpr D d;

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

struct PlaneLanes {
    V per_x;
    V per_y;
    V offset;
};

/// Fits planes through the values at a triangle's corners. Since the gradients are rounded, it matters which
/// corner they start from: measured on consoles, it is the leftmost, with one half added.
class PlaneFitter {
public:
    HWY_INLINE PlaneFitter(const Corners& x, const Corners& y, V double_area)
        : divide_(double_area),
          to_second_{x[1] - x[0], y[1] - y[0]},
          to_third_{x[2] - x[0], y[2] - y[0]},
          // Guessed: of two corners equally far left, the one that follows the other in 0, 1, 2, 0 wins.
          second_is_anchor_(hn::Not(x[0] < x[1])),
          third_is_anchor_(hn::IfThenElse(second_is_anchor_, x[1] + hn::Set(d, 1), x[0]) > x[2]),
          anchor_{at_anchor(x), at_anchor(y)} {}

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
        const V start = hn::ShiftLeft<Plane::fraction_bits>(at_anchor(value)) +
                        hn::Set(d, 1 << (Plane::fraction_bits - 1));
        return {per_x, per_y, start - per_x * anchor_.x - per_y * anchor_.y};
    }

private:
    struct Pair {
        V x;
        V y;
    };

    [[nodiscard]] HWY_INLINE V at_anchor(const Corners& value) const {
        return hn::IfThenElse(third_is_anchor_, value[2],
                              hn::IfThenElse(second_is_anchor_, value[1], value[0]));
    }

    GradientDivider divide_;
    Pair to_second_;
    Pair to_third_;
    hn::Mask<D> second_is_anchor_;
    hn::Mask<D> third_is_anchor_;
    Pair anchor_;
};

HWY_INLINE Corners load_corners(const std::array<TriangleGroup::Column<std::uint32_t>, 3>& columns,
                                int lane) {
    const hn::RebindToUnsigned<D> words;
    return {hn::BitCast(d, hn::Load(words, &columns[0][lane])),
            hn::BitCast(d, hn::Load(words, &columns[1][lane])),
            hn::BitCast(d, hn::Load(words, &columns[2][lane]))};
}

HWY_INLINE void set_up_vector(Batch& batch, const TriangleGroup& group, int first_lane) {
    const Corners position = load_corners(group.position, first_lane);
    Corners x;
    Corners y;
    for (std::size_t i = 0; i < 3; ++i) {
        x[i] = hn::ShiftRight<16>(hn::ShiftLeft<16>(position[i]));
        y[i] = hn::ShiftRight<16>(position[i]);
    }
    std::array<std::uint32_t, hn::MaxLanes(d)> primitive;
    std::copy_n(&group.primitive[first_lane], primitive.size(), primitive.begin());

    const Triangles triangles(x, y);
    triangles.store_edges([&, edges = batch.edges.data()](std::size_t lane)
                              HWY_ATTR -> raster::Edges& { return edges[primitive[lane]]; });

    const PlaneFitter fitter(x, y, triangles.double_area());
    const Corners color = load_corners(group.color, first_lane);
    const Corners uv = load_corners(group.uv, first_lane);
    const PlaneLanes r = fitter.fit<0>(color);
    const PlaneLanes g = fitter.fit<1>(color);
    const PlaneLanes b = fitter.fit<2>(color);
    const PlaneLanes u = fitter.fit<0>(uv);
    const PlaneLanes v = fitter.fit<1>(uv);

    const auto quarter = [&, planes = batch.planes.data()](std::size_t which) {
        return [&primitive, planes, which](std::size_t lane)
                   HWY_ATTR { return reinterpret_cast<std::int32_t*>(&planes[primitive[lane]]) + 4 * which; };
    };
    using simd::HWY_NAMESPACE::store_records;
    store_records(d, r.per_x, r.per_y, r.offset, g.per_x, quarter(0));
    store_records(d, g.per_y, g.offset, b.per_x, b.per_y, quarter(1));
    store_records(d, b.offset, u.per_x, u.per_y, u.offset, quarter(2));
    store_records(d, v.per_x, v.per_y, v.offset, hn::Zero(d), quarter(3));
}

/// Fetches what set_up_vector() will write for these lanes, and the group that follows theirs.
HWY_INLINE void prefetch_vector(const Batch& batch, const TriangleGroup& group, int first_lane) {
    for (const std::uint32_t primitive : std::span(group.primitive).subspan(first_lane, hn::MaxLanes(d))) {
        prefetch_to_write(&batch.edges[primitive]);
        prefetch_to_write(&batch.planes[primitive]);
    }
    for (std::size_t offset = 0; first_lane == 0 && offset < sizeof(group); offset += cache_line) {
        prefetch_to_read(reinterpret_cast<const std::byte*>(&group + 1) + offset);
    }
}

HWY_FLATTEN void set_up_triangles(Batch& batch, int begin, int end) {
    constexpr int lanes = hn::MaxLanes(d);
    for (int spare = end; spare % lanes != 0; ++spare) {
        batch.triangles[spare / TriangleGroup::size].primitive[spare % TriangleGroup::size] = Batch::capacity;
    }
    for (int first = begin; first < end; first += lanes) {
        if (const int later = first + Batch::lookahead; later < end) {
            prefetch_vector(batch, batch.triangles[later / TriangleGroup::size], later % TriangleGroup::size);
        }
        set_up_vector(batch, batch.triangles[first / TriangleGroup::size], first % TriangleGroup::size);
    }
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
