// Setup: snaps, culls and bounds triangles, one to a lane, and works out their edges and planes.

#include <algorithm>
#include <bit>
#include <cstring>

#include <retroraster/prefetch.hpp>

#include "geometry/clipper.hpp"
#include "geometry/geometry_kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "geometry/setup.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <retroraster/simd/dispatch.hpp>

#include "geometry/planes-inl.hpp"
#include "geometry/stamp-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::gx::HWY_NAMESPACE {
namespace {

/// Vertices snap to sixteenths of a pixel. Measured: an edge covers a pixel up to 7/12 of the way in.
/// Positions up to there are rounded to 9/16, where pixels are sampled.
constexpr raster::SampleGrid grid{.subpixel_bits = 4, .sample_offset = 9};
constexpr int subpixels = 1 << grid.subpixel_bits;
constexpr float snap_bias = (grid.sample_offset + 0.5F) - subpixels * 7.0F / 12;
static_assert((highest_coordinate - lowest_coordinate) * subpixels <= raster::max_extent);

using IntCorners = std::array<Ints, 3>;
using Triangles = raster::HWY_NAMESPACE::TriangleLanes<IntTag, grid>;

/// The three vertices of each lane's triangle.
using CornerList = std::array<const float*, std::size_t{3} * lanes>;

HWY_INLINE VertexGroup load_group(const CornerList& vertices, int at) {
    const auto corner = [&](std::size_t which) HWY_ATTR {
        return ops::load_records(df,
                                 [&](std::size_t lane) HWY_ATTR { return vertices[3 * lane + which] + at; });
    };
    return {corner(0), corner(1), corner(2)};
}

HWY_INLINE Corners part_of(const VertexGroup& group, std::size_t part) {
    return {group[0][part], group[1][part], group[2][part]};
}

HWY_INLINE IntCorners words_of(const VertexGroup& group, std::size_t part) {
    return {hn::BitCast(di, group[0][part]), hn::BitCast(di, group[1][part]),
            hn::BitCast(di, group[2][part])};
}

HWY_INLINE IntCorners snap(const Corners& position) {
    IntCorners snapped;
    for (std::size_t i = 0; i < 3; ++i) {
        snapped[i] = clamped(ops::round_to_int(position[i] * floats(subpixels) + floats(snap_bias)),
                             ints(lowest_coordinate * subpixels), ints(highest_coordinate * subpixels));
    }
    return snapped;
}

/// The first pixel whose sample is at or past `position`.
HWY_INLINE Ints first_pixel(Ints position) {
    return hn::ShiftRight<grid.subpixel_bits>(position + ints(subpixels - 1 - grid.sample_offset));
}

HWY_INLINE PixelSpan span_of(const IntCorners& position, int low, int high) {
    return {hn::Max(first_pixel(hn::Min(position[0], hn::Min(position[1], position[2]))), ints(low)),
            hn::Min(first_pixel(hn::Max(position[0], hn::Max(position[1], position[2]))), ints(high))};
}

/// Triangles on the screen, as far as it takes to tell which can be seen.
struct Outlines {
    HWY_INLINE explicit Outlines(const VertexGroup& screen)
        : x(snap(part_of(screen, 0))), y(snap(part_of(screen, 1))), triangles(x, y) {}

    IntCorners x;
    IntCorners y;
    Triangles triangles;
};

/// Planes go through the true positions, unless the triangle is so thin that snapping made it another: its
/// pixels would then lie far outside it.
HWY_INLINE PlaneFitter fitter_for(const VertexGroup& screen, const Outlines& outlines) {
    const auto& [snapped_x, snapped_y, triangles] = outlines;
    Corners x = part_of(screen, 0);
    Corners y = part_of(screen, 1);
    const Floats snapped_area = (hn::ConvertTo(df, triangles.double_area()) * floats(subpixels) +
                                 hn::ConvertTo(df, triangles.double_area_fraction())) *
                                floats(1.0F / (subpixels * subpixels));
    const auto alike =
        hn::Abs(PlaneFitter::double_area(x, y) - snapped_area) < hn::Abs(snapped_area) * floats(0.125F);
    for (std::size_t i = 0; i < 3; ++i) {
        x[i] = hn::IfThenElse(alike, x[i], hn::ConvertTo(df, snapped_x[i]) * floats(1.0F / subpixels));
        y[i] = hn::IfThenElse(alike, y[i], hn::ConvertTo(df, snapped_y[i]) * floats(1.0F / subpixels));
    }
    return {x, y};
}

/// Depth is taken where coverage is, so never outside the triangle.
HWY_INLINE PlaneLanes fit_depth(const PlaneFitter& fitter, const VertexGroup& screen) {
    return fitter.fit(part_of(screen, 2), float{grid.sample_offset} / subpixels);
}

Plane depth_plane_of(const ScreenCorners& corners) {
    CornerList list;
    for (std::size_t i = 0; i < list.size(); ++i) {
        list[i] = corners[i % 3].data();
    }
    const auto screen = load_group(list, 0);
    const PlaneLanes plane = fit_depth(fitter_for(screen, Outlines(screen)), screen);
    return {hn::GetLane(plane[0]), hn::GetLane(plane[1]), hn::GetLane(plane[2])};
}

/// Where a vector of triangles comes from.
enum class Origin : std::uint8_t {
    mesh,
    /// The mesh too, but these are known to be whole and visible.
    held,
    clipper,
};

/// Sets up the shapes of one draw.
class DrawSetup {
public:
    HWY_INLINE DrawSetup(Batch& batch, Section& section, int number, const float* vertices,
                         TriangleCursor& cursor)
        : shapes_(batch.shapes.data()),
          store_(batch.triangles),
          cursor_(cursor),
          section_(section),
          draw_(batch.draws[number]),
          vertices_(vertices),
          view_(*draw_.state.view),
          transform_(*draw_.state.transform),
          triangle_bytes_(transform_.planes.triangle_bytes()),
          cull_(draw_.corners == 3 ? view_.raster.cull : Cull::none),
          clipper_(view_, transform_) {}

    HWY_INLINE void run() {
        if (draw_.corners == 3) {
            set_up_mesh();
        } else {
            const std::uint16_t* index = draw_.indices;
            for (int shape = 0; shape < draw_.shape_count; ++shape, index += draw_.corners) {
                make_room();
                if (draw_.corners == 2) {
                    clipper_.add_line(vertex(index[0]), vertex(index[1]), draw_.first_shape + shape);
                } else {
                    clipper_.add_point(vertex(index[0]), draw_.first_shape + shape);
                }
            }
        }
        if (!clipper_.shapes().empty()) {
            set_up_pieces();
        }
    }

private:
    [[nodiscard]] HWY_INLINE const float* vertex(std::uint32_t index) const {
        return vertices_ + std::size_t{index} * static_cast<std::uint32_t>(transform_.vertex_floats);
    }

    HWY_INLINE void set_up_mesh() {
        for (int first = 0; first < draw_.shape_count; first += lanes) {
            const std::uint16_t* const indices = draw_.indices + std::ptrdiff_t{3} * first;
            CornerList corners;
            for (std::size_t corner = 0; corner < corners.size(); ++corner) {
                corners[corner] = vertex(indices[corner]);
            }
            std::array<int, lanes> shapes;
            hn::StoreU(hn::Iota(di, 0) + ints(draw_.first_shape + first), di, shapes.data());
            for (unsigned crossing = set_up_vector(corners, shapes.data(),
                                                   std::min(draw_.shape_count - first, lanes), Origin::mesh);
                 crossing != 0; crossing &= crossing - 1) {
                const std::size_t lane = std::countr_zero(crossing);
                make_room();
                clipper_.add_triangle({corners[3 * lane], corners[3 * lane + 1], corners[3 * lane + 2]},
                                      shapes[lane]);
            }
            if (held_count_ >= lanes) {
                held_count_ -= lanes;
                set_up_listed(&held_corners_[std::size_t{3} * held_count_], &held_shapes_[held_count_], lanes,
                              Origin::held);
            }
        }
        if (held_count_ > 0) {
            set_up_listed(held_corners_.data(), held_shapes_.data(), held_count_, Origin::held);
        }
    }

    /// Keeps some lanes until there are enough to fill a vector.
    HWY_INLINE void hold(const CornerList& corners, const int* shapes, unsigned wanted) {
        std::size_t count = held_count_;
        for (; wanted != 0; wanted &= wanted - 1, ++count) {
            const std::size_t lane = std::countr_zero(wanted);
            std::memcpy(static_cast<void*>(&held_corners_[3 * count]),
                        static_cast<const void*>(&corners[3 * lane]), 3 * sizeof(const float*));
            held_shapes_[count] = shapes[lane];
        }
        held_count_ = static_cast<int>(count);
    }

    HWY_INLINE void make_room() {
        if (!clipper_.has_room()) {
            set_up_pieces();
        }
    }

    HWY_NOINLINE void set_up_pieces() {
        const auto total = static_cast<int>(clipper_.shapes().size());
        // The pieces of a shape must lie together.
        cursor_.reserve(total * triangle_bytes_, store_);
        for (int first = 0; first < total; first += lanes) {
            set_up_listed(clipper_.corners() + std::ptrdiff_t{3} * first, &clipper_.shapes()[first],
                          std::min(total - first, lanes), Origin::clipper);
        }
        clipper_.clear();
    }

    HWY_NOINLINE void set_up_listed(const float* const* listed, const int* shapes, int count, Origin origin) {
        CornerList corners;
        if (count == lanes) {
            std::memcpy(static_cast<void*>(corners.data()), static_cast<const void*>(listed), sizeof corners);
        } else {
            corners.fill(*listed);
            std::copy_n(listed, 3 * count, corners.begin());
        }
        set_up_vector(corners, shapes, count, origin);
    }

    /// Makes Triangles of those of `count` that can be seen. Returns the lanes that are left to the clipper.
    HWY_NOINLINE HWY_FLATTEN unsigned set_up_vector(const CornerList& corners, const int* shapes, int count,
                                                    Origin origin) {
        const auto screen = load_group(corners, vertex_at::screen);
        auto wanted = (1U << count) - 1;
        unsigned crossing = 0;
        if (origin == Origin::mesh) {
            const IntCorners code = words_of(screen, 3);
            const Ints any = code[0] | code[1] | code[2];
            const Ints rejected =
                (code[0] & code[1] & code[2] & ints(outcode::rejecting)) | (any & ints(outcode::not_finite));
            wanted &= lanes_where(rejected == ints(0));
            crossing = wanted & ~lanes_where((any & ints(cutting_planes(view_))) == ints(0));
            wanted &= ~crossing;
            if (wanted == 0) {
                return crossing;
            }
        }

        const Outlines outlines(screen);
        wanted &= ~lanes_where(outlines.triangles.degenerate());
        if (origin != Origin::held) {
            note_last_depth(corners, shapes, wanted);
        }
        const PixelSpan columns = span_of(outlines.x, view_.scissor.left, view_.scissor.right);
        const PixelSpan rows = span_of(outlines.y, view_.scissor.top, view_.scissor.bottom);
        wanted &= lanes_where(hn::And(columns.begin < columns.end, rows.begin < rows.end)) &
                  not_culled(outlines.triangles);
        // What follows costs four times as much, however few lanes are left.
        if (origin == Origin::mesh && draw_.shape_count > lanes && 8 * std::popcount(wanted) <= 5 * lanes) {
            hold(corners, shapes, wanted);
        } else if (wanted != 0) {
            make_triangles(corners, shapes, wanted, origin, {screen, outlines, columns, rows});
        }
        return crossing;
    }

    struct Visible {
        const VertexGroup& screen;
        const Outlines& outlines;
        const PixelSpan& columns;
        const PixelSpan& rows;
    };

    HWY_INLINE void make_triangles(const CornerList& corners, const int* shapes, unsigned wanted,
                                   Origin origin, const Visible& visible) {
        const auto& [screen, outlines, columns, rows] = visible;
        const Triangles& triangles = outlines.triangles;
        const auto stamped = fits_stamp(columns, rows);
        const unsigned small = wanted & lanes_where(stamped);
        StampLanes stamps{ints(0), ints(0), ints(0), ints(0)};
        if (small != 0) {
            stamps = stamps_of(triangles, columns, rows);
            wanted &= ~(small & lanes_where((stamps[0] | stamps[1] | stamps[2] | stamps[3]) == ints(0)));
        }
        const PlaneFitter fitter = fitter_for(screen, outlines);
        const Plane& frozen = view_.frozen_depth;
        planes_[PlaneLayout::depth] =
            view_.raster.freeze_depth
                ? PlaneLanes{floats(frozen.offset), floats(frozen.per_x), floats(frozen.per_y)}
                : fit_depth(fitter, screen);
        const VertexGroup words = load_group(corners, vertex_at::words);
        const Ints flat_channels = fit_channel(fitter, words, 0) | fit_channel(fitter, words, 1);
        fit_coordinates(fitter, corners, part_of(words, 2));

        // Pieces are evenly spaced, so each has room for edges.
        const unsigned with_edges = origin == Origin::clipper ? wanted : wanted & ~small;
        const std::array<Triangle*, lanes> records = claim_records(wanted, with_edges, shapes);
        const auto field = [&](auto Triangle::* member) HWY_ATTR {
            return [&records, member](std::size_t lane)
                       HWY_ATTR { return reinterpret_cast<std::int32_t*>(&(records[lane]->*member)); };
        };
        if ((wanted & ~small) != 0) {
            triangles.store_edges([&](std::size_t lane) HWY_ATTR -> raster::Edges& {
                Triangle* const record = ((small >> lane) & 1) != 0 ? discarded() : records[lane];
                return *(reinterpret_cast<raster::Edges*>(record) - 1);
            });
        }
        if (small != 0) {
            ops::store_records(di, stamps[0], stamps[1], stamps[2], stamps[3], field(&Triangle::stamp));
        }
        ops::store_records(di, columns.begin | hn::ShiftLeft<16>(rows.begin),
                           columns.end | hn::ShiftLeft<16>(rows.end), hn::VecFromMask(di, stamped),
                           flat_channels, field(&Triangle::bounds));
        store_planes(records);
    }

    static HWY_INLINE unsigned lanes_where(hn::Mask<IntTag> mask) {
        return static_cast<unsigned>(ops::bits_of(di, mask));
    }

    [[nodiscard]] HWY_INLINE unsigned not_culled(const Triangles& triangles) const {
        const unsigned back = lanes_where(triangles.counterclockwise());
        return (cull_ == Cull::none || cull_ == Cull::front ? back : 0) |
               (cull_ == Cull::none || cull_ == Cull::back ? ~back : 0);
    }

    /// Frozen draws take the plane of the last triangle that was not frozen, even if it is culled.
    HWY_INLINE void note_last_depth(const CornerList& corners, const int* shapes, unsigned wanted) {
        const int last = static_cast<int>(std::bit_width(wanted)) - 1;
        if (last >= 0 && shapes[last] >= section_.last_depth_shape && !view_.raster.freeze_depth) {
            section_.last_depth_shape = shapes[last];
            for (int corner = 0; corner < 3; ++corner) {
                auto& kept = section_.last_depth_corners[corner];
                std::memcpy(kept.data(), corners[3 * last + corner] + vertex_at::screen, sizeof kept);
            }
        }
    }

    /// Returns the channel's bit where the triangle has one colour.
    HWY_INLINE Ints fit_channel(const PlaneFitter& fitter, const VertexGroup& words, int channel) {
        if (((transform_.interpolated_channels >> channel) & 1) == 0) {
            return ints(0);
        }
        const IntCorners colors = words_of(words, channel);
        const auto flat = hn::And(colors[0] == colors[1], colors[0] == colors[2]);
        fit_color(fitter, colors, flat, &planes_[transform_.planes.red[channel]]);
        return hn::IfThenElseZero(flat, ints(1 << channel));
    }

    HWY_INLINE void fit_coordinates(const PlaneFitter& fitter, const CornerList& corners,
                                    const Corners& inverse_w) {
        // Relative to the first corner, so that without perspective a pixel divides by exactly 1.
        const Corners weight{floats(1), inverse_w[1] / inverse_w[0], inverse_w[2] / inverse_w[0]};
        planes_[PlaneLayout::inverse_w] = fitter.fit(weight);
        int at = vertex_at::coordinates;
        for (const Coordinate& coordinate : transform_.coordinates) {
            if (coordinate.interpolated) {
                fit_coordinate(fitter, load_group(corners, at), weight, coordinate.projective,
                               &planes_[transform_.planes.s[coordinate.index]]);
                at += 4;
            }
        }
    }

    /// Where each lane is stored: a new Triangle of its shape if it is `wanted`, and else nowhere that
    /// matters.
    HWY_INLINE std::array<Triangle*, lanes> claim_records(unsigned wanted, unsigned with_edges,
                                                          const int* shapes) {
        std::array<Triangle*, lanes> records;
        records.fill(discarded());
        const std::size_t bare_bytes = triangle_bytes_ - sizeof(raster::Edges);
        const std::size_t bytes =
            std::popcount(wanted) * bare_bytes + std::popcount(with_edges) * sizeof(raster::Edges);
        cursor_.reserve(bytes, store_);
        std::byte* out = cursor_.next;
        cursor_.next += bytes;
        // The records of two vectors on were last read by tiles, perhaps on another core.
        prefetch_to_write(out + std::size_t{2} * lanes * bare_bytes, bytes);
        for (; wanted != 0; wanted &= wanted - 1, out += bare_bytes) {
            const int lane = std::countr_zero(wanted);
            out += ((with_edges >> lane) & 1) * sizeof(raster::Edges);
            records[lane] = reinterpret_cast<Triangle*>(out);
            if (Shape& shape = shapes_[shapes[lane]]; shape.count++ == 0) {
                shape.triangles = records[lane];
            }
        }
        return records;
    }

    HWY_INLINE Triangle* discarded() {
        return reinterpret_cast<Triangle*>(&discarded_[sizeof(raster::Edges)]);
    }

    HWY_INLINE void store_planes(const std::array<Triangle*, lanes>& records) {
        const std::size_t count = transform_.planes.count;
        planes_[count] = {floats(0), floats(0), floats(0)};
        const auto value = [&](std::size_t i)
                               HWY_ATTR { return reinterpret_cast<const Floats*>(planes_.data())[i]; };
        for (std::size_t i = 0; i < 3 * count; i += 4) {
            ops::store_records(df, value(i), value(i + 1), value(i + 2), value(i + 3),
                               [&](std::size_t lane)
                                   HWY_ATTR { return reinterpret_cast<float*>(records[lane] + 1) + i; });
        }
    }

    Shape* shapes_;
    TriangleStore& store_;
    TriangleCursor& cursor_;
    Section& section_;
    const Draw& draw_;
    const float* vertices_;
    const View& view_;
    const Transform& transform_;
    std::size_t triangle_bytes_;
    Cull cull_;
    std::array<PlaneLanes, PlaneLayout::most + 1>
        planes_;  ///< They are stored in fours, so one more may be read.
    alignas(Triangle) std::array<std::byte, sizeof(raster::Edges) + sizeof(Triangle) +
                                                sizeof(Plane) * (PlaneLayout::most + 1)> discarded_;
    int held_count_ = 0;
    std::array<const float*, std::size_t{6} * lanes> held_corners_;
    std::array<int, std::size_t{2} * lanes> held_shapes_;
    Clipper clipper_;
};

void set_up_draw(Batch& batch, Section& section, int number, const float* vertices, TriangleCursor& cursor) {
    const Draw& draw = batch.draws[number];
    std::fill_n(&batch.shapes[draw.first_shape], draw.shape_count,
                Shape{nullptr, 0, static_cast<std::uint16_t>(number)});
    DrawSetup(batch, section, number, vertices, cursor).run();
}

}  // namespace
}  // namespace rr::gx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rr::gx {

SetupKernels setup_kernels_for(Isa isa) {
    return {RR_KERNEL_FOR(isa, set_up_draw), RR_KERNEL_FOR(isa, depth_plane_of)};
}

}  // namespace rr::gx
#endif
