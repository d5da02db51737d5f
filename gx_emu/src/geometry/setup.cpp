// Setup: snaps, culls and bounds triangles, one to a lane, and works out their edges and planes.

#include <algorithm>
#include <bit>
#include <cstring>

#include "geometry/clipper.hpp"
#include "geometry/geometry_kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "geometry/setup.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <retroraster/simd/dispatch.hpp>

#include "geometry/records-inl.hpp"
#include "geometry/widen-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::gx::HWY_NAMESPACE {
namespace {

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
    HWY_INLINE DrawSetup(Batch& batch, Section& section, const Draw& draw, SetupScratch& scratch)
        : section_(section),
          draw_(draw),
          vertices_(scratch.vertices.get()),
          view_(*draw.state.view),
          transform_(*draw.state.transform),
          cull_(draw.corners == 3 ? view_.raster.cull : Cull::none),
          writer_(batch, scratch, draw),
          clipper_(view_, transform_) {}

    HWY_INLINE void run() {
        if (draw_.corners == 3) {
            set_up_mesh();
        } else {
            const std::uint16_t* index = draw_.indices;
            for (int shape = 0; shape < draw_.shape_count; ++shape, index += draw_.corners) {
                writer_.approach(draw_.first_shape + shape, 1);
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
        if (last_lane_ >= 0) {
            for (std::size_t value = 0; value < 9; ++value) {
                section_.last_depth_corners[value / 3][value % 3] = last_corners_[value][last_lane_];
            }
        }
    }

private:
    [[nodiscard]] HWY_INLINE const float* vertex(std::uint32_t index) const {
        return vertices_ + std::size_t{index} * static_cast<std::uint32_t>(transform_.vertex_floats);
    }

    HWY_INLINE void set_up_mesh() {
        for (int first = 0; first < draw_.shape_count; first += lanes) {
            writer_.approach(draw_.first_shape + first, lanes);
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
        writer_.keep_together(total);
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
        VertexGroup screen = load_group(corners, vertex_at::screen);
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
        } else if (draw_.corners < 3) {
            Widener(view_, draw_.corners).move(screen);
        }

        const Outlines outlines(screen);
        wanted &= ~lanes_where(outlines.triangles.degenerate());
        if (origin != Origin::held) {
            note_last_depth(screen, shapes, wanted);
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
        const auto stamped = fits_stamp(columns, rows);
        TriangleRecords records;
        records.wanted = wanted;
        records.stamped = wanted & lanes_where(stamped);
        records.begin = columns.begin | hn::ShiftLeft<16>(rows.begin);
        records.end = columns.end | hn::ShiftLeft<16>(rows.end);
        records.is_stamped = hn::VecFromMask(di, stamped);
        records.edges = outlines.triangles.edges();
        if (draw_.corners == 1 && points_are_rectangles(view_)) {
            // Edges of zeros leave all of the bounds.
            for (std::size_t i = 0; i < 3; ++i) {
                records.edges.per_x[i] = records.edges.per_y[i] = records.edges.offset[i] = ints(0);
            }
        }
        const Stamper stamper(records.edges, columns, rows);

        const PlaneFitter fitter = fitter_for(screen, outlines);
        const Plane& frozen = view_.frozen_depth;
        records.planes[PlaneLayout::depth] =
            view_.raster.freeze_depth
                ? PlaneLanes{floats(frozen.offset), floats(frozen.per_x), floats(frozen.per_y)}
                : fit_depth(fitter, screen);
        const VertexGroup words = load_group(corners, vertex_at::words);
        fit_coordinates(fitter, corners, part_of(words, 2), records.planes.data());
        records.flat_channels = fit_channel(fitter, words, 0, records.planes.data()) |
                                fit_channel(fitter, words, 1, records.planes.data());

        if (records.stamped != 0) {
            StampLanes& stamps = records.stamps;
            stamper.find(records.stamped, stamps);
            records.wanted &=
                ~(records.stamped & lanes_where((stamps[0] | stamps[1] | stamps[2] | stamps[3]) == ints(0)));
        }
        writer_.write(records, shapes, origin == Origin::clipper);
    }

    [[nodiscard]] HWY_INLINE unsigned not_culled(const Triangles& triangles) const {
        const unsigned back = lanes_where(triangles.counterclockwise());
        return (cull_ == Cull::none || cull_ == Cull::front ? back : 0) |
               (cull_ == Cull::none || cull_ == Cull::back ? ~back : 0);
    }

    /// Frozen draws take the plane of the last triangle that was not frozen, even if it is culled.
    HWY_INLINE void note_last_depth(const VertexGroup& screen, const int* shapes, unsigned wanted) {
        const int last = static_cast<int>(std::bit_width(wanted)) - 1;
        if (last >= 0 && shapes[last] >= section_.last_depth_shape && !view_.raster.freeze_depth) {
            section_.last_depth_shape = shapes[last];
            last_lane_ = last;
            for (std::size_t value = 0; value < 9; ++value) {
                hn::StoreU(screen[value / 3][value % 3], df, last_corners_[value].data());
            }
        }
    }

    /// Returns the channel's bit where the triangle has one colour.
    HWY_INLINE Ints fit_channel(const PlaneFitter& fitter, const VertexGroup& words, int channel,
                                PlaneLanes* planes) {
        if (((transform_.interpolated_channels >> channel) & 1) == 0) {
            return ints(0);
        }
        const IntCorners colors = words_of(words, channel);
        const auto flat = hn::And(colors[0] == colors[1], colors[0] == colors[2]);
        fit_color(fitter, colors, flat, &planes[transform_.planes.red[channel]]);
        return hn::IfThenElseZero(flat, ints(1 << channel));
    }

    HWY_INLINE void fit_coordinates(const PlaneFitter& fitter, const CornerList& corners,
                                    const Corners& inverse_w, PlaneLanes* planes) {
        // Relative to the first corner, so that without perspective a pixel divides by exactly 1.
        const Corners weight{floats(1), inverse_w[1] / inverse_w[0], inverse_w[2] / inverse_w[0]};
        planes[PlaneLayout::inverse_w] = fitter.fit(weight);
        int at = vertex_at::coordinates;
        for (const Coordinate& coordinate : transform_.coordinates) {
            if (coordinate.interpolated) {
                VertexGroup stq = load_group(corners, at);
                if (draw_.corners < 3) {
                    Widener(view_, draw_.corners).spread(coordinate, stq);
                }
                fit_coordinate(fitter, stq, weight, coordinate.projective,
                               &planes[transform_.planes.s[coordinate.index]]);
                at += 4;
            }
        }
    }

    Section& section_;
    const Draw& draw_;
    const float* vertices_;
    const View& view_;
    const Transform& transform_;
    Cull cull_;
    int last_lane_ = -1;
    int held_count_ = 0;
    std::array<std::array<float, lanes>, 9> last_corners_;  ///< x, y and depth, by corner.
    std::array<const float*, std::size_t{6} * lanes> held_corners_;
    std::array<int, std::size_t{2} * lanes> held_shapes_;
    RecordWriter writer_;
    Clipper clipper_;
};

void set_up_draw(Batch& batch, Section& section, int number, SetupScratch& scratch) {
    DrawSetup(batch, section, batch.draws[number], scratch).run();
}

void bin_section(Batch& batch, Section& section, SetupScratch& scratch) {
    using raster::TileBins;
    const Draw& last = batch.draws[section.end_draw - 1];
    const int end = last.first_shape + last.shape_count;
    section.end_chunk = TileBins::chunks_in(end);
    for (int first = batch.draws[section.first_draw].first_shape; first < end;
         first += TileBins::chunk_size) {
        const int chunk = first / TileBins::chunk_size;
        const Rect bounds = place_in_bins(batch, scratch, first, std::min(first + TileBins::chunk_size, end));
        batch.chunks[chunk].bounds = bounds.empty() ? Rect{} : bounds;
        if (!bounds.empty()) {
            batch.bins.bin(chunk, end, batch.bins.tiles_under(bounds));
        }
    }
}

}  // namespace
}  // namespace rr::gx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rr::gx {

SetupKernels setup_kernels_for(Isa isa) {
    return {RR_KERNEL_FOR(isa, set_up_draw), RR_KERNEL_FOR(isa, bin_section),
            RR_KERNEL_FOR(isa, depth_plane_of)};
}

}  // namespace rr::gx
#endif
