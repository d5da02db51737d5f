// Transforms vertices, and snaps, culls and bins triangles, one to a lane.

#include <bit>

#include "surface/batch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "surface/setup.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <retroraster/raster/attributes-inl.hpp>
#include <retroraster/raster/setup-inl.hpp>
#include <retroraster/simd/dispatch.hpp>
#include <retroraster/simd/masks-inl.hpp>
#include <retroraster/simd/missing_ops-inl.hpp>

HWY_BEFORE_NAMESPACE();
namespace rr::raster::HWY_NAMESPACE {
namespace {

namespace ops = simd::HWY_NAMESPACE;

constexpr hn::CappedTag<float, SurfaceBatch::vertex_group> df;
using IntTag = hn::RebindToSigned<decltype(df)>;
constexpr IntTag di;
constexpr int lanes = hn::MaxLanes(df);
using Floats = hn::Vec<decltype(df)>;
using Ints = hn::Vec<IntTag>;
using Mask = hn::Mask<decltype(df)>;
using Corners = EyeCorners<Floats>;
using CornerList = std::array<std::array<const EyeVertex*, lanes>, 3>;

HWY_INLINE Floats all(float value) {
    return hn::Set(df, value);
}

template <class V>
HWY_INLINE V least_of(V a, V b, V c) {
    return hn::Min(hn::Min(a, b), c);
}

template <class V>
HWY_INLINE V most_of(V a, V b, V c) {
    return hn::Max(hn::Max(a, b), c);
}

template <class D>
HWY_INLINE unsigned lanes_where(D d, hn::Mask<D> mask) {
    return static_cast<unsigned>(ops::bits_of(d, mask));
}

void transform(SurfaceBatch& batch, int index) {
    const SurfaceBatch::Draw& draw = batch.draws[index];
    const auto rows = draw.to_eye;
    const bool orthographic = batch.projection.orthographic;
    for (std::size_t first = 0; 3 * first < draw.positions.size(); first += lanes) {
        const auto points = load_points(df, draw.positions, first);
        std::array<Floats, 3> eye;
        for (std::size_t axis = 0; axis < 3; ++axis) {
            eye[axis] = points[0] * all(rows[axis][0]) + points[1] * all(rows[axis][1]) +
                        points[2] * all(rows[axis][2]) + all(rows[axis][3]);
        }
        EyeVertex* const out = &batch.vertices[draw.first_vertex + first];
        ops::store_records(df, eye[0], eye[1], eye[2], orthographic ? all(1) : eye[2],
                           [out](std::size_t lane) HWY_ATTR { return &out[lane].x; });
    }
}

HWY_INLINE Corners load_corners(const CornerList& list) {
    Corners corners;
    for (std::size_t i = 0; i < 3; ++i) {
        corners[i] = ops::load_records(df, [&](std::size_t lane) HWY_ATTR { return &list[i][lane]->x; });
    }
    return corners;
}

/// The lanes that may show, and those among all that need no clipping.
struct Sorting {
    unsigned in_view;
    unsigned whole;
};

HWY_INLINE Sorting sort_out(const Corners& corners, const Projection& projection) {
    const Mask none = hn::FirstN(df, 0);
    std::array<Mask, 6> reaches{none, none, none, none, none, none};
    Mask whole = hn::Not(none);
    const std::array<float, 2> sides{static_cast<float>(projection.size.width),
                                     static_cast<float>(projection.size.height)};
    for (const auto& corner : corners) {
        for (std::size_t axis = 0; axis < 2; ++axis) {
            const Floats scaled =
                corner[axis] * all(projection.focal[axis]) + corner[3] * all(projection.center[axis]);
            reaches[axis] = hn::Or(reaches[axis], scaled > all(0));
            reaches[2 + axis] = hn::Or(reaches[2 + axis], scaled < corner[3] * all(sides[axis]));
            whole = hn::And(
                whole, hn::And(scaled > corner[3] * all(guard_low), scaled < corner[3] * all(guard_high)));
        }
        const Mask past_near = corner[2] >= all(projection.near_depth);
        reaches[4] = hn::Or(reaches[4], past_near);
        reaches[5] = hn::Or(reaches[5], corner[2] <= all(projection.far_depth));
        whole = hn::And(whole, hn::And(past_near, corner[2] < all(no_depth)));
    }
    const Mask in_view = hn::And(hn::And(hn::And(reaches[0], reaches[1]), hn::And(reaches[2], reaches[3])),
                                 hn::And(reaches[4], reaches[5]));
    return {lanes_where(df, in_view), lanes_where(df, whole)};
}

/// As in SurfaceTriangle.
struct DepthPlanes {
    Floats per_x, per_y, at_origin, least, most;
};

HWY_INLINE DepthPlanes planes_of(const Corners& corners, const Projection& projection) {
    std::array<Floats, 3> first;
    std::array<Floats, 3> second;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        first[axis] = corners[1][axis] - corners[0][axis];
        second[axis] = corners[2][axis] - corners[0][axis];
    }
    const Floats x = first[1] * second[2] - first[2] * second[1];
    const Floats y = first[2] * second[0] - first[0] * second[2];
    const Floats z = first[0] * second[1] - first[1] * second[0];
    const Floats offset = x * corners[0][0] + y * corners[0][1] + z * corners[0][2];
    const Floats nearest =
        hn::Max(least_of(corners[0][2], corners[1][2], corners[2][2]), all(projection.near_depth));
    const Floats farthest = hn::Max(most_of(corners[0][2], corners[1][2], corners[2][2]), nearest);

    const bool flat = projection.orthographic;
    const Floats scale = all(1) / (flat ? hn::Neg(z) : offset);
    Floats per_x = x * scale * all(1 / projection.focal[0]);
    Floats per_y = y * scale * all(1 / projection.focal[1]);
    Floats at_origin = (flat ? hn::Neg(offset) : z) * scale + per_x * all(0.5F - projection.center[0]) +
                       per_y * all(0.5F - projection.center[1]);
    const Floats least = flat ? nearest : all(1) / farthest;
    const Floats most = flat ? farthest : all(1) / nearest;
    const Mask sound = hn::Abs(per_x) + hn::Abs(per_y) + hn::Abs(at_origin) < all(1e30F);
    per_x = hn::IfThenElseZero(sound, per_x);
    per_y = hn::IfThenElseZero(sound, per_y);
    at_origin = hn::IfThenElse(sound, at_origin, least);

    const Floats push =
        (hn::Abs(per_x) + hn::Abs(per_y)) * all(flat ? projection.slope_bias : -projection.slope_bias);
    const Floats lowest = all(flat ? -no_depth : 1e-30F);
    return {per_x, per_y, at_origin + push, hn::Max(least + push, lowest), hn::Max(most + push, lowest)};
}

/// Where the triangles of a vector go.
struct Outlet {
    const Projection& projection;
    Cull cull;
    std::int32_t draw;
    SurfaceTriangle* next;
    SurfaceTriangle spare{};  ///< Takes what is written for the lanes that are left out.
};

/// Writes those of the `wanted` lanes that can cover a pixel, and the `kept` ones regardless, and returns
/// which were written. Their depth is that of the triangles `planar`.
HWY_NOINLINE HWY_FLATTEN unsigned set_up_lanes(const Corners& corners, const Corners& planar, unsigned wanted,
                                               unsigned kept, Outlet& outlet) {
    constexpr int subpixels = 1 << surface_grid.subpixel_bits;
    const Projection& projection = outlet.projection;
    std::array<std::array<Ints, 3>, 2> snapped;
    for (std::size_t i = 0; i < 3; ++i) {
        const Floats scale = all(subpixels) / corners[i][3];
        for (std::size_t axis = 0; axis < 2; ++axis) {
            const Ints place = ops::round_to_int(corners[i][axis] * all(projection.focal[axis]) * scale +
                                                 all(projection.center[axis] * subpixels));
            snapped[axis][i] = hn::Min(
                hn::Max(place, hn::Set(di, static_cast<int>(guard_low - 2 * guard_margin) * subpixels)),
                hn::Set(di, static_cast<int>(guard_high + 2 * guard_margin) * subpixels));
        }
    }
    const auto first_pixel = [](Ints place) HWY_ATTR {
        return hn::ShiftRight<surface_grid.subpixel_bits>(
            place + hn::Set(di, subpixels - 1 - surface_grid.sample_offset));
    };
    const std::array sides{projection.size.width, projection.size.height};
    std::array<Ints, 2> begin;
    std::array<Ints, 2> end;
    for (std::size_t axis = 0; axis < 2; ++axis) {
        const auto& [a, b, c] = snapped[axis];
        begin[axis] = hn::Max(first_pixel(least_of(a, b, c)), hn::Zero(di));
        end[axis] = hn::Min(first_pixel(most_of(a, b, c)), hn::Set(di, sides[axis]));
    }
    const TriangleLanes<IntTag, surface_grid> triangles(snapped[0], snapped[1]);
    wanted &=
        lanes_where(di, hn::AndNot(triangles.degenerate(), hn::And(begin[0] < end[0], begin[1] < end[1])));
    if (outlet.cull != Cull::none) {
        wanted &= lanes_where(di, triangles.counterclockwise()) ^ (outlet.cull == Cull::clockwise ? 0U : ~0U);
    }
    wanted |= kept;
    if (wanted == 0) {
        return 0;
    }

    std::array<SurfaceTriangle*, lanes> records;
    for (int lane = 0; lane < lanes; ++lane) {
        const unsigned taken = wanted >> lane & 1;
        records[lane] = taken != 0 ? outlet.next : &outlet.spare;
        outlet.next += taken;
    }
    triangles.store_edges([&](std::size_t lane) HWY_ATTR -> Edges& { return records[lane]->edges; });
    const DepthPlanes planes = planes_of(planar, projection);
    const auto pair = [](const std::array<Ints, 2>& point)
                          HWY_ATTR { return hn::BitCast(df, point[0] | hn::ShiftLeft<16>(point[1])); };
    ops::store_records(df, planes.per_x, planes.per_y, planes.at_origin,
                       hn::BitCast(df, hn::Set(di, outlet.draw)),
                       [&](std::size_t lane) HWY_ATTR { return &records[lane]->per_x; });
    ops::store_records(df, planes.least, planes.most, pair(begin), pair(end),
                       [&](std::size_t lane) HWY_ATTR { return &records[lane]->least; });
    return wanted;
}

HWY_NOINLINE std::size_t cut_up(const SurfaceBatch& batch, const TriangleSource& source,
                                std::array<SurfaceTriangle, ClippedPolygon::most_corners>& pieces) {
    CornerList list;
    for (std::size_t i = 0; i < 3; ++i) {
        list[i].fill(&batch.vertices[source.vertices[i]]);
    }
    const Corners planar = load_corners(list);
    const ClippedPolygon polygon = clip_triangle({*list[0][0], *list[1][0], *list[2][0]}, batch.projection);
    Outlet outlet{batch.projection, batch.draws[source.draw].cull, source.draw, pieces.data()};
    for (std::size_t first = 0; first + 2 < polygon.count; first += lanes) {
        const std::size_t count = std::min<std::size_t>(polygon.count - 2 - first, lanes);
        for (std::size_t lane = 0; lane < count; ++lane) {
            list[0][lane] = polygon.corners.data();
            list[1][lane] = &polygon.corners[first + lane + 1];
            list[2][lane] = &polygon.corners[first + lane + 2];
        }
        set_up_lanes(load_corners(list), planar, (1U << count) - 1, 0, outlet);
    }
    return outlet.next - pieces.data();
}

/// The pixels round what clipping leaves of a triangle.
Rect clipped_bounds(const SurfaceBatch& batch, const TriangleSource& source) {
    std::array<SurfaceTriangle, ClippedPolygon::most_corners> pieces;
    Rect bounds;
    for (const SurfaceTriangle& piece : std::span(pieces).first(cut_up(batch, source, pieces))) {
        bounds = bounding(bounds, piece.bounds.rect());
    }
    return bounds;
}

/// Sets up the triangles from `begin` to `end` of a draw, as ids from `id` on, and returns the next id.
HWY_INLINE int set_up_run(SurfaceBatch& batch, std::int32_t index, int begin, int end, int id) {
    const SurfaceBatch::Draw& draw = batch.draws[index];
    const EyeVertex* const vertices = &batch.vertices[draw.first_vertex];
    Outlet outlet{batch.projection, draw.cull, index, &batch.triangle(id)};
    for (int first = begin; first < end; first += lanes) {
        const int count = std::min(end - first, lanes);
        const std::uint16_t* const indices = &draw.indices[std::size_t{3} * first];
        CornerList list;
        for (int lane = 0; lane < lanes; ++lane) {
            for (int i = 0; i < 3; ++i) {
                list[i][lane] = vertices + indices[3 * std::min(lane, count - 1) + i];
            }
        }
        const Corners corners = load_corners(list);
        const Sorting sorting = sort_out(corners, batch.projection);
        const unsigned in_view = sorting.in_view & ((1U << count) - 1);
        const unsigned crossing = in_view & ~sorting.whole;
        unsigned written = in_view == 0 ? 0 : set_up_lanes(corners, corners, in_view, crossing, outlet);
        for (; written != 0; written &= written - 1, ++id) {
            const int lane = std::countr_zero(written);
            const std::uint16_t* const three = indices + 3 * lane;
            batch.sources[id] = {
                {draw.first_vertex + three[0], draw.first_vertex + three[1], draw.first_vertex + three[2]},
                index};
            if ((crossing >> lane & 1) != 0) {
                batch.triangle(id).draw = SurfaceBatch::to_be_clipped;
                batch.triangle(id).bounds = Bounds::of(clipped_bounds(batch, batch.sources[id]));
            }
        }
    }
    return id;
}

void set_up(SurfaceBatch& batch, int chunk) {
    const int begin = chunk * TileBins::chunk_size;
    const int end = std::min(begin + TileBins::chunk_size, batch.triangle_count);
    auto draw = std::ranges::upper_bound(batch.draws, begin, {}, &SurfaceBatch::Draw::first_triangle) - 1;
    int next_id = begin;
    for (; draw != batch.draws.end() && draw->first_triangle < end; ++draw) {
        if (draw->indices.size() >= 3) {
            next_id = set_up_run(
                batch, static_cast<std::int32_t>(draw - batch.draws.begin()),
                std::max(begin - draw->first_triangle, 0),
                std::min(end - draw->first_triangle, static_cast<int>(draw->indices.size() / 3)), next_id);
        }
    }
    Rect pixels;
    for (int id = begin; id < next_id; ++id) {
        const Rect bounds = batch.triangle(id).bounds.rect();
        if (bounds.empty()) {
            batch.bins->omit(id);
        } else {
            batch.bins->place(id, bounds);
            pixels = bounding(pixels, bounds);
        }
    }
    batch.chunks[chunk] = {};
    if (!pixels.empty()) {
        batch.chunks[chunk] = {next_id - begin, batch.bins->tiles_under(pixels)};
        batch.bins->bin(chunk, next_id, batch.chunks[chunk].tiles);
    }
}

}  // namespace
}  // namespace rr::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rr::raster {

SurfaceSetupKernels surface_setup_kernels(Isa isa) {
    return {RR_KERNEL_FOR(isa, transform), RR_KERNEL_FOR(isa, set_up), RR_KERNEL_FOR(isa, cut_up)};
}

}  // namespace rr::raster
#endif
