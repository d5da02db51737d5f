#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "batch/geometry_state.hpp"

namespace rr::gx {

/// The planes at which a draw's primitives are cut.
constexpr int cutting_planes(const View& view) {
    return outcode::band_sides | (view.raster.clip_depth ? outcode::near_plane | outcode::far_plane : 0);
}

/// Whether every pixel of a point is alike, so that one triangle without edges can stand for it.
constexpr bool points_are_rectangles(const View& view) {
    return view.lines_and_points.point_spread == Spread::none;
}

/// Makes triangles from what setup cannot take as it is: triangles that cross a clipping plane, lines and
/// points. It collects them until they are taken. Those of lines and points have no width yet.
class Clipper {
public:
    Clipper(const View& view, const Transform& transform) : view_(view), transform_(transform) {}

    /// Each takes transformed vertices, and the number of the shape that they make. There must be room.
    void add_triangle(const std::array<const float*, 3>& corners, int shape);
    void add_line(const float* start, const float* end, int shape);
    void add_point(const float* centre, int shape);

    [[nodiscard]] bool has_room() const {
        return triangle_count_ + most_corners <= triangle_capacity &&
               floats_used_ + most_new_vertices * transform_.vertex_floats <= float_capacity;
    }

    /// Three vertices for each triangle. They last until clear().
    [[nodiscard]] const float* const* corners() const { return corners_.data(); }
    /// The shape that each triangle is part of.
    [[nodiscard]] std::span<const int> shapes() const { return std::span(shapes_).first(triangle_count_); }
    void clear() { triangle_count_ = floats_used_ = 0; }

private:
    /// Each of six planes adds one corner to a convex polygon, and two vertices.
    static constexpr int most_corners = 3 + 6;
    static constexpr int most_new_vertices = 2 * 6;
    static constexpr int triangle_capacity = 64;
    static constexpr int float_capacity = 2048;

    struct Polygon {
        std::array<const float*, most_corners + 1> corners;  ///< One spare, for a cut that is given up.
        int count = 0;
    };

    /// A clipping plane. How far inside it a vertex is, is `sign` times one coordinate plus `per_w` times w.
    struct Boundary {
        int code;
        int axis;
        float sign;
        float per_w;

        [[nodiscard]] float distance(const float* vertex) const {
            return sign * vertex[vertex_at::clip + axis] + per_w * vertex[vertex_at::clip + 3];
        }
    };

    /// The one with this outcode bit.
    [[nodiscard]] Boundary boundary(int code) const;
    void cut(const Polygon& polygon, const Boundary& plane, Polygon& result);
    const float* crossing(const float* inside, const float* outside, const Boundary& plane);
    float* new_vertex();
    void add(const float* first, const float* second, const float* third, int shape);

    const View& view_;
    const Transform& transform_;
    int triangle_count_ = 0;
    int floats_used_ = 0;
    std::array<const float*, std::size_t{3} * triangle_capacity> corners_;
    std::array<int, triangle_capacity> shapes_;
    std::array<float, float_capacity> floats_;
};

}  // namespace rr::gx
