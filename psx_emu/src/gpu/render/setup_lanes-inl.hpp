// What the setup of every form of primitive shares. It takes one primitive to a lane.

#if defined(RETRORASTER_PSX_SETUP_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_PSX_SETUP_LANES_INL
#undef RETRORASTER_PSX_SETUP_LANES_INL
#else
#define RETRORASTER_PSX_SETUP_LANES_INL
#endif

#include <array>

#include <hwy/highway.h>

#include <retroraster/raster/setup-inl.hpp>
#include <retroraster/simd/transpose-inl.hpp>

#include "gpu/render/setup.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::psx::setup::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using D = hn::CappedTag<std::int32_t, Primitives::most_lanes>;
using V = hn::Vec<D>;
using Corners = std::array<V, 3>;
inline constexpr D d;
inline constexpr int shape_lanes = hn::MaxLanes(d);

/// The same vectors as the halves of pairs.
inline constexpr hn::Repartition<std::int16_t, D> halves;
using Pairs = hn::Vec<hn::Repartition<std::int16_t, D>>;

HWY_INLINE V all(std::int32_t value) {
    return hn::Set(d, value);
}

HWY_INLINE Pairs all_pairs(int x, int y) {
    return hn::BitCast(halves, all(static_cast<std::int32_t>(place<0, 16>(x) | place<16, 16>(y))));
}

HWY_INLINE V x_of(Pairs pairs) {
    return hn::ShiftRight<16>(hn::ShiftLeft<16>(hn::BitCast(d, pairs)));
}

HWY_INLINE V y_of(Pairs pairs) {
    return hn::ShiftRight<16>(hn::BitCast(d, pairs));
}

template <int First, int Width>
HWY_INLINE V field_of(V words) {
    return hn::ShiftRight<First>(words) & all((1 << Width) - 1);
}

HWY_INLINE hn::Mask<D> has_any(V words, std::uint32_t bits) {
    return (words & all(static_cast<std::int32_t>(bits))) > hn::Zero(d);
}

/// Written out, because g++ keeps an array in memory if a loop indexes it.
template <typename Make>
HWY_INLINE auto each_of_three(const Make& make) -> std::array<decltype(make(0)), 3> {
    return {make(0), make(1), make(2)};
}

/// Four words, from `member` on, of the record that each lane has.
template <typename Record, typename Member>
HWY_INLINE std::array<V, 4> load_quarter(const std::array<const Record*, shape_lanes>& records,
                                         Member Record::* member) {
    return simd::HWY_NAMESPACE::load_records(d, [&](std::size_t lane) HWY_ATTR {
        return reinterpret_cast<const std::int32_t*>(&(records[lane]->*member));
    });
}

HWY_INLINE Corners corners_in(const std::array<V, 4>& quarter) {
    return {quarter[0], quarter[1], quarter[2]};
}

using ShapeLanes = std::array<const Shape*, shape_lanes>;

/// From `low` up to `high`.
struct Boxes {
    Pairs low;
    Pairs high;

    [[nodiscard]] HWY_INLINE Boxes within(const Boxes& other) const {
        return {hn::Max(low, other.low), hn::Min(high, other.high)};
    }
    [[nodiscard]] HWY_INLINE hn::Mask<D> filled() const {
        return hn::BitCast(d, hn::VecFromMask(halves, low < high)) == all(-1);
    }
};

/// Where shapes are in the target.
struct Placement {
    HWY_INLINE Placement(const ShapeLanes& shapes, int wrap) {
        const std::array<V, 4> given = load_quarter(shapes, &Shape::position);
        const auto [area_low, area_high, offset, window_word] = load_quarter(shapes, &Shape::surroundings);
        material = given[3];
        window = window_word;
        area = {hn::BitCast(halves, area_low), hn::BitCast(halves, area_high)};

        const auto as_pairs = [](hn::Mask<D> lanes)
                                  HWY_ATTR { return hn::BitCast(halves, hn::VecFromMask(d, lanes)); };
        const Pairs has_vertices = as_pairs(hn::Or(is(Form::triangle), is(Form::line)));
        const Pairs moved_by = hn::BitCast(halves, offset);
        corners = each_of_three([&](int i) HWY_ATTR {
            const Pairs word = hn::BitCast(halves, given[i]);
            // A vertex has 11 bits each way.
            return hn::IfThenElse(hn::MaskFromVec(has_vertices),
                                  hn::ShiftRight<5>(hn::ShiftLeft<5>(word)) + moved_by, word);
        });
        const Pairs low = hn::Min(hn::Min(corners[0], corners[1]), corners[2]);
        const Pairs span = hn::Max(hn::Max(corners[0], corners[1]), corners[2]) - low;
        const Pairs too_long =
            hn::IfThenElseZero(span > all_pairs(max_span.width, max_span.height), has_vertices);

        // Guessed: what the offset pushes below -1024 comes back in from the other side.
        const Pairs turn =
            hn::IfThenElseZero(low < all_pairs(-1024, -1024), all_pairs(wrap, wrap) & has_vertices);
        corners = each_of_three([&](int i) HWY_ATTR { return corners[i] + turn; });
        // A line has its far end, which a triangle leaves to its neighbour.
        extent = {low + turn, low + turn + hn::AndNot(too_long, span - as_pairs(is(Form::line)))};
    }

    [[nodiscard]] HWY_INLINE hn::Mask<D> is(Form form) const {
        return field_of<Material::form_shift, 2>(material) == all(static_cast<int>(form));
    }

    std::array<Pairs, 3> corners;
    Boxes extent;
    Boxes area;
    V material;
    V window;
};

struct PlaneLanes {
    V per_x;
    V per_y;
    V offset;

    /// The plane that has `value` at (x, y).
    static HWY_INLINE PlaneLanes through(V x, V y, V value, V per_x, V per_y) {
        return {per_x, per_y, value - per_x * x - per_y * y};
    }
};

/// A level in a Plane's format, with the half that rounds it.
HWY_INLINE V rounding_level(V level) {
    return hn::ShiftLeft<Plane::fraction_bits>(level) + all(1 << (Plane::fraction_bits - 1));
}

/// As in raster::Edges, by edge.
struct EdgeLanes {
    Corners per_x;
    Corners per_y;
    Corners offset;

    template <class Triangles>
    static HWY_INLINE EdgeLanes of(const Triangles& triangles) {
        const auto edges = triangles.edges();
        return {edges.per_x, edges.per_y, edges.offset};
    }
};

/// Since gradients are rounded, it matters which corner they start from. Measured on consoles: the leftmost.
class Anchor {
public:
    // Guessed: of two corners equally far left, the one that follows the other in 0, 1, 2, 0 wins.
    HWY_INLINE Anchor(const Corners& x, const Corners& y)
        : is_second_(hn::Not(x[0] < x[1])),
          is_third_(hn::IfThenElse(is_second_, x[1] + all(1), x[0]) > x[2]),
          x_(of(x)),
          y_(of(y)) {}

    [[nodiscard]] HWY_INLINE V of(const Corners& value) const {
        return hn::IfThenElse(is_third_, value[2], hn::IfThenElse(is_second_, value[1], value[0]));
    }
    [[nodiscard]] HWY_INLINE V x() const { return x_; }
    [[nodiscard]] HWY_INLINE V y() const { return y_; }

private:
    hn::Mask<D> is_second_;
    hn::Mask<D> is_third_;
    V x_;
    V y_;
};

}  // namespace rr::psx::setup::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
