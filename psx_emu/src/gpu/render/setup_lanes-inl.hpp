// What the setup of the hardware's triangles and of fine ones share. Both take one triangle to a lane.

#if defined(RETRORASTER_PSX_SETUP_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_PSX_SETUP_LANES_INL
#undef RETRORASTER_PSX_SETUP_LANES_INL
#else
#define RETRORASTER_PSX_SETUP_LANES_INL
#endif

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include <hwy/highway.h>

#include <retroraster/raster/setup-inl.hpp>
#include <retroraster/simd/transpose-inl.hpp>

#include "gpu/render/batch.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::psx::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using D = hn::CappedTag<std::int32_t, TriangleGroup::size>;
using V = hn::Vec<D>;
using Corners = std::array<V, 3>;
inline constexpr D d;

struct PlaneLanes {
    V per_x;
    V per_y;
    V offset;
};

/// Since gradients are rounded, it matters which corner they start from. Measured on consoles: the leftmost.
class Anchor {
public:
    // Guessed: of two corners equally far left, the one that follows the other in 0, 1, 2, 0 wins.
    HWY_INLINE Anchor(const Corners& x, const Corners& y)
        : is_second_(hn::Not(x[0] < x[1])),
          is_third_(hn::IfThenElse(is_second_, x[1] + hn::Set(d, 1), x[0]) > x[2]),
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

HWY_INLINE Corners load_corners(const std::array<TriangleGroup::Column<std::uint32_t>, 3>& columns,
                                int lane) {
    const hn::RebindToUnsigned<D> words;
    return {hn::BitCast(d, hn::Load(words, &columns[0][lane])),
            hn::BitCast(d, hn::Load(words, &columns[1][lane])),
            hn::BitCast(d, hn::Load(words, &columns[2][lane]))};
}

/// Where in the batch the results of each lane go.
class Records {
public:
    HWY_INLINE Records(Batch& batch, const std::uint32_t* primitives)
        : edges_(batch.edges.data()), planes_(batch.planes.data()) {
        std::copy_n(primitives, primitive_.size(), primitive_.begin());
    }

    template <class Triangles>
    HWY_INLINE void store_edges(const Triangles& triangles) const {
        triangles.store_edges([this](std::size_t lane)
                                  HWY_ATTR -> raster::Edges& { return edges_[primitive_[lane]]; });
    }

    HWY_INLINE void store_planes(const std::array<PlaneLanes, 3>& color,
                                 const std::array<PlaneLanes, 2>& uv) const {
        const auto quarter = [this](std::size_t which) {
            return [this, which](std::size_t lane) HWY_ATTR {
                return reinterpret_cast<std::int32_t*>(&planes_[primitive_[lane]]) + 4 * which;
            };
        };
        const auto& [r, g, b] = color;
        const auto& [u, v] = uv;
        using simd::HWY_NAMESPACE::store_records;
        store_records(d, r.per_x, r.per_y, r.offset, g.per_x, quarter(0));
        store_records(d, g.per_y, g.offset, b.per_x, b.per_y, quarter(1));
        store_records(d, b.offset, u.per_x, u.per_y, u.offset, quarter(2));
        store_records(d, v.per_x, v.per_y, v.offset, hn::Zero(d), quarter(3));
    }

private:
    std::array<std::uint32_t, hn::MaxLanes(d)> primitive_;
    raster::Edges* edges_;
    Planes* planes_;
};

/// Fetches what setup will write for these lanes, and the group that follows theirs.
template <typename Group>
HWY_INLINE void prefetch_vector(const Batch& batch, const Group& group, int first_lane) {
    for (const std::uint32_t primitive : std::span(group.primitive).subspan(first_lane, hn::MaxLanes(d))) {
        prefetch_to_write(&batch.edges[primitive]);
        prefetch_to_write(&batch.planes[primitive]);
    }
    for (std::size_t offset = 0; first_lane == 0 && offset < sizeof(group); offset += cache_line) {
        prefetch_to_read(reinterpret_cast<const std::byte*>(&group + 1) + offset);
    }
}

/// Calls `SetUpVector(batch, group, first_lane)` for the triangles from `begin` up to `end`.
template <auto SetUpVector, typename Group>
HWY_INLINE void set_up_groups(Batch& batch, std::vector<Group>& groups, int begin, int end) {
    constexpr int lanes = hn::MaxLanes(d);
    for (int spare = end; spare % lanes != 0; ++spare) {
        groups[spare / TriangleGroup::size].primitive[spare % TriangleGroup::size] = Batch::capacity;
    }
    for (int first = begin; first < end; first += lanes) {
        if (const int later = first + Batch::lookahead; later < end) {
            prefetch_vector(batch, groups[later / TriangleGroup::size], later % TriangleGroup::size);
        }
        SetUpVector(batch, groups[first / TriangleGroup::size], first % TriangleGroup::size);
    }
}

}  // namespace rr::psx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
