// Triangle setup, one triangle to a lane: integer edge functions with the top-left fill rule.

#if defined(RETRORASTER_RASTER_SETUP_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_RASTER_SETUP_INL
#undef RETRORASTER_RASTER_SETUP_INL
#else
#define RETRORASTER_RASTER_SETUP_INL
#endif

#include <array>
#include <cstddef>

#include <hwy/highway.h>

#include <retroraster/raster/edges.hpp>
#include <retroraster/simd/transpose-inl.hpp>

HWY_BEFORE_NAMESPACE();
namespace rr::raster::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// A vector of triangles of either winding. `D` has 32-bit signed lanes.
template <class D, SampleGrid Grid>
class TriangleLanes {
public:
    using V = hn::Vec<D>;
    using Corners = std::array<V, 3>;

    /// Positions are in sub-pixel units, within max_extent and max_pixel_extent of one another.
    HWY_INLINE TriangleLanes(const Corners& x, const Corners& y) {
        for (std::size_t i = 0; i < 3; ++i) {
            x_[i] = x[i] - hn::Set(d, Grid.sample_offset);
            y_[i] = y[i] - hn::Set(d, Grid.sample_offset);
        }
        // The cross product can need 35 bits, so its whole pixels and its fraction are summed apart.
        const V per_x = y_[0] - y_[1];
        const V per_y = x_[1] - x_[0];
        const V to_x = x_[2] - x_[0];
        const V to_y = y_[2] - y_[0];
        const V fine = per_x * fraction(to_x) + per_y * fraction(to_y);
        area_ = per_x * whole(to_x) + per_y * whole(to_y) + whole(fine);
        area_fraction_ = fraction(fine);
    }

    /// Twice the signed area, in pixels times sub-pixel units, rounded down. Clockwise on screen is positive.
    [[nodiscard]] HWY_INLINE V double_area() const { return area_; }
    /// What rounding took from double_area(), in square sub-pixel units.
    [[nodiscard]] HWY_INLINE V double_area_fraction() const { return area_fraction_; }

    [[nodiscard]] HWY_INLINE hn::Mask<D> counterclockwise() const { return area_ < hn::Zero(d); }
    [[nodiscard]] HWY_INLINE hn::Mask<D> degenerate() const {
        return (area_ | area_fraction_) == hn::Zero(d);
    }

    /// As in Edges, by edge.
    struct EdgeLanes {
        Corners per_x;
        Corners per_y;
        Corners offset;
    };

    /// A pixel whose sample lies exactly on an edge belongs to the triangle on its right or below it, so a
    /// mesh covers each pixel once, and a degenerate triangle none.
    [[nodiscard]] HWY_INLINE EdgeLanes edges() const {
        const V zero = hn::Zero(d);
        const V flip = hn::VecFromMask(d, counterclockwise());
        Corners per_x;
        Corners per_y;
        Corners offset;
        for (std::size_t i = 0; i < 3; ++i) {
            const std::size_t next = (i + 1) % 3;
            per_x[i] = ((y_[i] - y_[next]) ^ flip) - flip;
            per_y[i] = ((x_[next] - x_[i]) ^ flip) - flip;
            const auto owns_ties = hn::IfThenElse(per_x[i] == zero, per_y[i], per_x[i]) > zero;
            const V fine = hn::VecFromMask(d, hn::Not(owns_ties)) - per_x[i] * fraction(x_[i]) -
                           per_y[i] * fraction(y_[i]);
            offset[i] = whole(fine) - per_x[i] * whole(x_[i]) - per_y[i] * whole(y_[i]);
        }
        return {per_x, per_y, offset};
    }

    /// Writes the edges of lane i to the Edges that `edges_of(i)` refers to.
    template <class EdgesOf>
    HWY_INLINE void store_edges(const EdgesOf& edges_of) const {
        store_edges(edges(), edges_of);
    }

    template <class EdgesOf>
    static HWY_INLINE void store_edges(const EdgeLanes& edge_lanes, const EdgesOf& edges_of) {
        const V zero = hn::Zero(d);
        const auto& [per_x, per_y, offset] = edge_lanes;
        using simd::HWY_NAMESPACE::store_records;
        store_records(d, per_x[0], per_x[1], per_x[2], zero,
                      [&](std::size_t lane) HWY_ATTR { return edges_of(lane).per_x.data(); });
        store_records(d, per_y[0], per_y[1], per_y[2], zero,
                      [&](std::size_t lane) HWY_ATTR { return edges_of(lane).per_y.data(); });
        store_records(d, offset[0], offset[1], offset[2], zero,
                      [&](std::size_t lane) HWY_ATTR { return edges_of(lane).offset.data(); });
    }

private:
    static constexpr D d{};

    static HWY_INLINE V whole(V value) { return hn::ShiftRight<Grid.subpixel_bits>(value); }
    static HWY_INLINE V fraction(V value) { return value & hn::Set(d, (1 << Grid.subpixel_bits) - 1); }

    Corners x_;  ///< Measured from the sample point of pixel 0.
    Corners y_;
    V area_;
    V area_fraction_;
};

}  // namespace rr::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
