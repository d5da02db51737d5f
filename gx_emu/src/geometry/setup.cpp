// Setup: snaps, culls and bounds triangles, one to a lane, and works out their edges and planes.

#include <algorithm>
#include <bit>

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

/// By corner, one of the vertices' groups of four.
HWY_INLINE std::array<std::array<Floats, 4>, 3> load_group(const CornerList& vertices, int at) {
    const auto corner = [&](std::size_t which) HWY_ATTR {
        return ops::load_records(df,
                                 [&](std::size_t lane) HWY_ATTR { return vertices[3 * lane + which] + at; });
    };
    return {corner(0), corner(1), corner(2)};
}

HWY_INLINE Corners part_of(const std::array<std::array<Floats, 4>, 3>& group, std::size_t part) {
    return {group[0][part], group[1][part], group[2][part]};
}

HWY_INLINE IntCorners words_of(const std::array<std::array<Floats, 4>, 3>& group, std::size_t part) {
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

/// Planes go through the true positions, unless the triangle is so thin that snapping made it another: its
/// pixels would then lie far outside it.
HWY_INLINE PlaneFitter fitter_for(Corners x, Corners y, const IntCorners& snapped_x,
                                  const IntCorners& snapped_y, const Triangles& triangles) {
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

/// Sets up the shapes that one draw has in one chunk.
class DrawSetup {
public:
    HWY_INLINE DrawSetup(Batch& batch, Chunk& chunk, const Draw& draw)
        : shapes_(batch.shapes.data()),
          store_(batch.triangles),
          chunk_(chunk),
          draw_(draw),
          view_(*draw.state.view),
          transform_(*draw.state.transform),
          triangle_bytes_(transform_.planes.triangle_bytes()),
          cull_(draw.corners == 3 ? view_.raster.cull : Cull::none),
          clipper_(view_, transform_) {}

    /// Shapes are numbered within the batch.
    HWY_INLINE void run(int begin, int end) {
        if (draw_.corners == 3) {
            set_up_mesh(begin, end);
        } else {
            for (int shape = begin; shape < end; ++shape) {
                make_room();
                if (draw_.corners == 2) {
                    clipper_.add_line(vertex(shape, 0), vertex(shape, 1), shape);
                } else {
                    clipper_.add_point(vertex(shape, 0), shape);
                }
            }
        }
        if (!clipper_.shapes().empty()) {
            set_up_pieces();
        }
    }

private:
    [[nodiscard]] HWY_INLINE const float* vertex_at_index(std::uint32_t index) const {
        return draw_.vertices + std::size_t{index - draw_.first_vertex} * transform_.vertex_floats;
    }

    [[nodiscard]] HWY_INLINE const float* vertex(int shape, int corner) const {
        return vertex_at_index(draw_.indices[(shape - draw_.first_shape) * draw_.corners + corner]);
    }

    HWY_INLINE std::byte* room_for(int triangles) {
        return store_.take(triangles * triangle_bytes_, chunk_.overflow);
    }

    HWY_INLINE void set_up_mesh(int begin, int end) {
        std::byte* out = room_for(end - begin);
        for (int first = begin; first < end; first += lanes) {
            const int count = std::min(end - first, lanes);
            const std::uint32_t* const indices =
                draw_.indices + std::ptrdiff_t{3} * (first - draw_.first_shape);
            CornerList corners;
            std::array<int, lanes> shapes;
            for (int lane = 0; lane < lanes; ++lane) {
                const int source = std::min(lane, count - 1);
                shapes[lane] = first + source;
                for (int corner = 0; corner < 3; ++corner) {
                    corners[3 * lane + corner] = vertex_at_index(indices[3 * source + corner]);
                }
            }
            for (unsigned crossing = set_up_vector(corners, shapes.data(), count, true, out); crossing != 0;
                 crossing &= crossing - 1) {
                const std::size_t lane = std::countr_zero(crossing);
                make_room();
                clipper_.add_triangle({corners[3 * lane], corners[3 * lane + 1], corners[3 * lane + 2]},
                                      shapes[lane]);
            }
        }
    }

    HWY_INLINE void make_room() {
        if (!clipper_.has_room()) {
            set_up_pieces();
        }
    }

    HWY_NOINLINE void set_up_pieces() {
        const auto total = static_cast<int>(clipper_.shapes().size());
        std::byte* out = room_for(total);
        for (int first = 0; first < total; first += lanes) {
            const int count = std::min(total - first, lanes);
            CornerList corners;
            for (int corner = 0; corner < 3 * lanes; ++corner) {
                corners[corner] = clipper_.corners()[3 * first + std::min(corner, 3 * count - 1)];
            }
            set_up_vector(corners, &clipper_.shapes()[first], count, false, out);
        }
        clipper_.clear();
    }

    /// Writes those of `count` triangles that can be seen at `out`, and moves it on. Returns the lanes that
    /// are left to the clipper, if they are `unclipped`.
    HWY_NOINLINE HWY_FLATTEN unsigned set_up_vector(const CornerList& corners, const int* shapes, int count,
                                                    bool unclipped, std::byte*& out) {
        const auto words = load_group(corners, vertex_at::words);
        auto wanted = (1U << count) - 1;
        unsigned crossing = 0;
        if (unclipped) {
            const IntCorners code = words_of(words, 2);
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

        const auto screen = load_group(corners, vertex_at::screen);
        const IntCorners x = snap(part_of(screen, 0));
        const IntCorners y = snap(part_of(screen, 1));
        const Triangles triangles(x, y);
        wanted &= ~lanes_where(triangles.degenerate());
        const PlaneFitter fitter = fitter_for(part_of(screen, 0), part_of(screen, 1), x, y, triangles);
        planes_[PlaneLayout::depth] = depth_plane(fitter, part_of(screen, 2), wanted, shapes);

        const PixelSpan columns = span_of(x, view_.scissor.left, view_.scissor.right);
        const PixelSpan rows = span_of(y, view_.scissor.top, view_.scissor.bottom);
        wanted &=
            lanes_where(hn::And(columns.begin < columns.end, rows.begin < rows.end)) & not_culled(triangles);
        if (wanted == 0) {
            return crossing;
        }

        const auto stamped = fits_stamp(columns, rows);
        const unsigned small = wanted & lanes_where(stamped);
        StampLanes stamps{ints(0), ints(0), ints(0), ints(0)};
        if (small != 0) {
            stamps = stamps_of(triangles, columns, rows);
            wanted &= ~(small & lanes_where((stamps[0] | stamps[1] | stamps[2] | stamps[3]) == ints(0)));
        }
        const Ints flat_channels = fit_channel(fitter, words, 0) | fit_channel(fitter, words, 1);
        fit_coordinates(fitter, corners, part_of(screen, 3));

        const std::array<Triangle*, lanes> records = claim_records(wanted, shapes, out);
        const auto field = [&](auto Triangle::* member) HWY_ATTR {
            return [&records, member](std::size_t lane)
                       HWY_ATTR { return reinterpret_cast<std::int32_t*>(&(records[lane]->*member)); };
        };
        if ((wanted & ~small) != 0) {
            triangles.store_edges([&](std::size_t lane)
                                      HWY_ATTR -> raster::Edges& { return records[lane]->edges; });
        }
        if (small != 0) {
            ops::store_records(di, stamps[0], stamps[1], stamps[2], stamps[3], field(&Triangle::stamp));
        }
        ops::store_records(di, columns.begin | hn::ShiftLeft<16>(rows.begin),
                           columns.end | hn::ShiftLeft<16>(rows.end), hn::VecFromMask(di, stamped),
                           flat_channels, field(&Triangle::bounds));
        store_planes(records);
        return crossing;
    }

    static HWY_INLINE unsigned lanes_where(hn::Mask<IntTag> mask) {
        return static_cast<unsigned>(ops::bits_of(di, mask));
    }

    [[nodiscard]] HWY_INLINE unsigned not_culled(const Triangles& triangles) const {
        const unsigned back = lanes_where(triangles.counterclockwise());
        return (cull_ == Cull::none || cull_ == Cull::front ? back : 0) |
               (cull_ == Cull::none || cull_ == Cull::back ? ~back : 0);
    }

    /// Depth is taken where coverage is, so never outside the triangle. The last plane is kept for frozen
    /// draws.
    HWY_INLINE PlaneLanes depth_plane(const PlaneFitter& fitter, const Corners& depth, unsigned wanted,
                                      const int* shapes) {
        if (view_.raster.freeze_depth) {
            return {floats(view_.frozen_depth.offset), floats(view_.frozen_depth.per_x),
                    floats(view_.frozen_depth.per_y)};
        }
        const PlaneLanes plane = fitter.fit(depth, float{grid.sample_offset} / subpixels);
        const int last = static_cast<int>(std::bit_width(wanted)) - 1;
        if (last >= 0 && shapes[last] >= chunk_.last_depth_shape) {
            chunk_.last_depth_shape = shapes[last];
            chunk_.last_depth = {hn::ExtractLane(plane[0], last), hn::ExtractLane(plane[1], last),
                                 hn::ExtractLane(plane[2], last)};
        }
        return plane;
    }

    /// Returns the channel's bit where the triangle has one colour.
    HWY_INLINE Ints fit_channel(const PlaneFitter& fitter, const std::array<std::array<Floats, 4>, 3>& words,
                                int channel) {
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
    HWY_INLINE std::array<Triangle*, lanes> claim_records(unsigned wanted, const int* shapes,
                                                          std::byte*& out) {
        std::array<Triangle*, lanes> records;
        records.fill(&discarded_.triangle);
        // The records of two vectors on were last read by tiles, perhaps on another core.
        prefetch_to_write(out + std::size_t{2} * lanes * triangle_bytes_,
                          std::popcount(wanted) * triangle_bytes_);
        for (; wanted != 0; wanted &= wanted - 1, out += triangle_bytes_) {
            const int lane = std::countr_zero(wanted);
            records[lane] = reinterpret_cast<Triangle*>(out);
            if (Shape& shape = shapes_[shapes[lane]]; shape.count++ == 0) {
                shape.triangles = records[lane];
            }
        }
        return records;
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
    Chunk& chunk_;
    const Draw& draw_;
    const View& view_;
    const Transform& transform_;
    std::size_t triangle_bytes_;
    Cull cull_;
    std::array<PlaneLanes, PlaneLayout::most + 1>
        planes_;  ///< They are stored in fours, so one more may be read.
    struct {
        Triangle triangle;
        std::array<float, std::size_t{3} * (PlaneLayout::most + 1)> planes;
    } discarded_;
    Clipper clipper_;
};

/// Places the shapes from `begin` to `end`, which are of one draw, and returns their bounds.
Rect place_in_bins(Batch& batch, int begin, int end, std::size_t triangle_bytes) {
    const Shape* const shapes = batch.shapes.data();
    int left = max_efb_side;
    int top = max_efb_side;
    int right = 0;
    int bottom = 0;
    for (int index = begin; index < end; ++index) {
        const Shape shape = shapes[index];
        if (shape.count == 0) {
            batch.bins.omit(index);
            continue;
        }
        Rect bounds = shape.triangles->bounds.rect();
        for (std::size_t piece = 1; piece < shape.count; ++piece) {
            bounds = bounding(bounds, shape.triangles->after(piece * triangle_bytes)->bounds.rect());
        }
        batch.bins.place(index, bounds);
        left = std::min(left, bounds.left);
        top = std::min(top, bounds.top);
        right = std::max(right, bounds.right);
        bottom = std::max(bottom, bounds.bottom);
    }
    return {left, top, right, bottom};
}

void set_up_chunk(Batch& batch, int index) {
    Chunk& chunk = batch.chunks[index];
    chunk.overflow.reset();
    chunk.bounds = {};
    chunk.last_depth_shape = -1;
    const int chunk_end = std::min((index + 1) * raster::TileBins::chunk_size, batch.shape_count);
    for (int begin = index * raster::TileBins::chunk_size, number = chunk.first_draw; begin < chunk_end;
         ++number) {
        const Draw& draw = batch.draws[number];
        const int end = std::min(draw.first_shape + draw.shape_count, chunk_end);
        std::fill(&batch.shapes[begin], &batch.shapes[begin] + (end - begin),
                  Shape{nullptr, 0, static_cast<std::uint16_t>(number)});
        DrawSetup(batch, chunk, draw).run(begin, end);
        chunk.bounds = bounding(
            chunk.bounds, place_in_bins(batch, begin, end, draw.state.transform->planes.triangle_bytes()));
        begin = end;
    }
    if (!chunk.bounds.empty()) {
        batch.bins.bin(index, batch.shape_count, batch.bins.tiles_under(chunk.bounds));
    }
}

}  // namespace
}  // namespace rr::gx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rr::gx {

SetupKernel setup_kernel_for(Isa isa) {
    return RR_KERNEL_FOR(isa, set_up_chunk);
}

}  // namespace rr::gx
#endif
