#include "geometry/clipper.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

namespace rr::gx {
namespace {

int outcode_of(const float* vertex) {
    int code = 0;
    std::memcpy(&code, vertex + vertex_at::screen + 3, sizeof(code));
    return code;
}

/// Whether anything can be left of a primitive, and which planes cut it.
struct Outcodes {
    int any = 0;
    int all = ~0;

    explicit Outcodes(std::span<const float* const> vertices) {
        for (const float* vertex : vertices) {
            any |= outcode_of(vertex);
            all &= outcode_of(vertex);
        }
    }
    [[nodiscard]] bool rejected() const {
        return (all & outcode::rejecting) != 0 || (any & outcode::not_finite) != 0;
    }
};

/// How the part in front of the eye goes round on the screen.
bool is_clockwise(const std::array<const float*, 3>& corners, const Viewport& viewport) {
    double volume = 0;
    for (std::size_t i = 0; i < 3; ++i) {
        const float* const next = corners[(i + 1) % 3] + vertex_at::clip;
        const float* const last = corners[(i + 2) % 3] + vertex_at::clip;
        volume += corners[i][vertex_at::clip + 3] * (double{next[0]} * last[1] - double{last[0]} * next[1]);
    }
    return volume * viewport.scale.x * viewport.scale.y > 0;
}

/// Of words that hold colours. It rounds to the nearest level.
void mix_colors(const float* from, const float* to, double share, float* out) {
    std::array<std::uint8_t, 4> levels{};
    std::array<std::uint8_t, 4> others{};
    std::memcpy(levels.data(), from, levels.size());
    std::memcpy(others.data(), to, others.size());
    for (std::size_t i = 0; i < levels.size(); ++i) {
        levels[i] = static_cast<std::uint8_t>(
            static_cast<int>(2 * (levels[i] + (others[i] - levels[i]) * share) + 1) / 2);
    }
    std::memcpy(out, levels.data(), levels.size());
}

}  // namespace

Clipper::Boundary Clipper::boundary(int code) const {
    switch (code) {
    case outcode::near_plane:
        return {code, 2, 1, 1};
    case outcode::far_plane:
        return {code, 2, -1, 0};
    case outcode::band_left:
        return {code, 0, 1, -view_.band_low.x};
    case outcode::band_right:
        return {code, 0, -1, view_.band_high.x};
    case outcode::band_bottom:
        return {code, 1, 1, -view_.band_low.y};
    default:
        return {code, 1, -1, view_.band_high.y};
    }
}

float* Clipper::new_vertex() {
    floats_used_ += transform_.vertex_floats;
    return &floats_[floats_used_ - transform_.vertex_floats];
}

/// It depends only on which end is inside, so two triangles cut the edge between them at the same point.
const float* Clipper::crossing(const float* inside, const float* outside, const Boundary& plane) {
    // In doubles, since a floor can reach a million times further than the near plane that cuts it.
    const double depth = plane.distance(inside);
    const double ratio = depth / (depth - plane.distance(outside));
    const double share = ratio > 0 ? std::min(ratio, 1.0) : 0;
    float* const vertex = new_vertex();
    for (int at = vertex_at::clip; at < transform_.vertex_floats; at += 4) {
        std::array<float, 4> group{};
        for (int i = 0; i < 4; ++i) {
            group[i] =
                static_cast<float>(inside[at + i] + (double{outside[at + i]} - inside[at + i]) * share);
        }
        std::memcpy(vertex + at, group.data(), sizeof group);
    }

    // Colours are linear on the screen, and the far plane cuts a triangle without changing them.
    const float* const clip = vertex + vertex_at::clip;
    const double on_screen =
        plane.code == outcode::far_plane ? share * outside[vertex_at::clip + 3] / clip[3] : share;
    std::fill_n(vertex + vertex_at::words, 4, 0.0F);
    for (unsigned rest = transform_.interpolated_channels; rest != 0; rest &= rest - 1) {
        const int at = vertex_at::words + std::countr_zero(rest);
        mix_colors(inside + at, outside + at, on_screen >= 0 && on_screen <= 1 ? on_screen : share,
                   vertex + at);
    }

    const float inverse_w = vertex[vertex_at::words + 2] = 1 / clip[3];
    const auto& [scale, centre] = view_.viewport;
    std::ranges::copy(
        std::array{clip[0] * inverse_w * scale.x + centre.x, clip[1] * inverse_w * scale.y + centre.y,
                   clip[2] * inverse_w * scale.z + centre.z, 0.0F},
        vertex + vertex_at::screen);
    return vertex;
}

void Clipper::cut(const Polygon& polygon, const Boundary& plane, Polygon& result) {
    result.count = 0;
    int crossings = 0;
    bool is_inside = plane.distance(polygon.corners[0]) >= 0;
    for (int i = 0; i < polygon.count; ++i) {
        const float* const corner = polygon.corners[i];
        const float* const next = polygon.corners[i + 1 == polygon.count ? 0 : i + 1];
        const bool next_is_inside = plane.distance(next) >= 0;
        if (is_inside) {
            result.corners[result.count++] = corner;
        }
        if (is_inside != next_is_inside) {
            // Only rounding can make it cross more than twice, and then it is too thin to see.
            if (++crossings > 2) {
                result.count = 0;
                return;
            }
            result.corners[result.count++] =
                is_inside ? crossing(corner, next, plane) : crossing(next, corner, plane);
        }
        is_inside = next_is_inside;
    }
}

void Clipper::add(const float* first, const float* second, const float* third, int shape) {
    const float** const corners = &corners_[std::size_t{3} * triangle_count_];
    corners[0] = first;
    corners[1] = second;
    corners[2] = third;
    shapes_[triangle_count_++] = shape;
}

void Clipper::add_triangle(const std::array<const float*, 3>& corners, int shape) {
    const bool clockwise = is_clockwise(corners, view_.viewport);
    std::array<Polygon, 2> polygons;
    Polygon* polygon = polygons.data();
    Polygon* spare = &polygons[1];
    polygon->corners[0] = corners[0];
    polygon->corners[1] = corners[clockwise ? 2 : 1];
    polygon->corners[2] = corners[clockwise ? 1 : 2];
    polygon->count = 3;
    const int crossed = Outcodes(corners).any & cutting_planes(view_);
    // The order of corners and of planes decides the fan, which shows in the colours. These agree with
    // Dolphin.
    for (const int code : {outcode::band_right, outcode::band_left, outcode::band_top, outcode::band_bottom,
                           outcode::near_plane, outcode::far_plane}) {
        if ((crossed & code) != 0 && polygon->count > 0) {
            cut(*polygon, boundary(code), *spare);
            std::swap(polygon, spare);
        }
    }
    const auto corner = [&](int index) {
        return polygon->corners[clockwise ? polygon->count - index : index];
    };
    for (int last = 2; last < polygon->count; ++last) {
        add(polygon->corners[0], corner(last - 1), corner(last), shape);
    }
}

void Clipper::add_line(const float* start, const float* end, int shape) {
    const Outcodes outcodes(std::array{start, end});
    if (outcodes.rejected()) {
        return;
    }
    for (int planes = outcodes.any & cutting_planes(view_); planes != 0; planes &= planes - 1) {
        const Boundary plane = boundary(planes & -planes);
        const bool keeps_start = plane.distance(start) >= 0;
        const bool keeps_end = plane.distance(end) >= 0;
        if (!keeps_start && !keeps_end) {
            return;
        }
        if (keeps_start != keeps_end) {
            (keeps_start ? end : start) =
                keeps_start ? crossing(start, end, plane) : crossing(end, start, plane);
        }
    }
    add(start, end, end, shape);
    add(start, end, start, shape);
}

void Clipper::add_point(const float* centre, int shape) {
    if (Outcodes(std::array{centre}).rejected()) {
        return;
    }
    add(centre, centre, centre, shape);
    if (!points_are_rectangles(view_)) {
        add(centre, centre, centre, shape);
    }
}

}  // namespace rr::gx
