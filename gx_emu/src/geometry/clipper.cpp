#include "geometry/clipper.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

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

constexpr float share_of(Spread spread) {
    return spread == Spread::none ? 0 : static_cast<float>(1 << static_cast<int>(spread)) / 32;
}

/// Widths are in sixths of a pixel.
constexpr float half_of(std::uint8_t width) {
    return static_cast<float>(width) / 12;
}

}  // namespace

float Clipper::distance(const float* vertex, int plane) const {
    const float* const clip = vertex + vertex_at::clip;
    const float w = clip[3];
    switch (plane) {
    case outcode::near_plane:
        return clip[2] + w;
    case outcode::far_plane:
        return -clip[2];
    case outcode::band_left:
        return clip[0] - view_.band_low.x * w;
    case outcode::band_right:
        return view_.band_high.x * w - clip[0];
    case outcode::band_bottom:
        return clip[1] - view_.band_low.y * w;
    default:
        return view_.band_high.y * w - clip[1];
    }
}

float* Clipper::new_vertex() {
    floats_used_ += transform_.vertex_floats;
    return &floats_[floats_used_ - transform_.vertex_floats];
}

/// It depends only on which end is inside, so two triangles cut the edge between them at the same point.
const float* Clipper::crossing(const float* inside, const float* outside, int plane) {
    // In doubles, since a floor can reach a million times further than the near plane that cuts it.
    const double depth = distance(inside, plane);
    const double ratio = depth / (depth - distance(outside, plane));
    const double share = ratio > 0 ? std::min(ratio, 1.0) : 0;
    float* const vertex = new_vertex();
    for (int i = vertex_at::clip; i < transform_.vertex_floats; ++i) {
        vertex[i] = static_cast<float>(inside[i] + (double{outside[i]} - inside[i]) * share);
    }

    // Colours are linear on the screen, and the far plane cuts a triangle without changing them.
    const float* const clip = vertex + vertex_at::clip;
    const double on_screen = share * outside[vertex_at::clip + 3] / clip[3];
    const double color_share =
        plane == outcode::far_plane && on_screen >= 0 && on_screen <= 1 ? on_screen : share;
    std::array<std::uint8_t, 16> words{};
    const auto* from = reinterpret_cast<const std::uint8_t*>(inside + vertex_at::words);
    const auto* to = reinterpret_cast<const std::uint8_t*>(outside + vertex_at::words);
    for (std::size_t i = 0; i < max_channels * sizeof(Rgba8); ++i) {
        words[i] = static_cast<std::uint8_t>(
            static_cast<int>(2 * (from[i] + (to[i] - from[i]) * color_share) + 1) / 2);
    }
    std::memcpy(vertex + vertex_at::words, words.data(), words.size());

    const float inverse_w = vertex[vertex_at::words + 2] = 1 / clip[3];
    const auto& [scale, centre] = view_.viewport;
    std::ranges::copy(
        std::array{clip[0] * inverse_w * scale.x + centre.x, clip[1] * inverse_w * scale.y + centre.y,
                   clip[2] * inverse_w * scale.z + centre.z, 0.0F},
        vertex + vertex_at::screen);
    return vertex;
}

Clipper::Polygon Clipper::cut(const Polygon& polygon, int plane) {
    Polygon result;
    int crossings = 0;
    bool is_inside = distance(polygon.corners[0], plane) >= 0;
    for (int i = 0; i < polygon.count; ++i) {
        const float* const corner = polygon.corners[i];
        const float* const next = polygon.corners[i + 1 == polygon.count ? 0 : i + 1];
        const bool next_is_inside = distance(next, plane) >= 0;
        if (is_inside) {
            result.corners[result.count++] = corner;
        }
        if (is_inside != next_is_inside) {
            // Only rounding can make it cross more than twice, and then it is too thin to see.
            if (++crossings > 2) {
                return {};
            }
            result.corners[result.count++] =
                is_inside ? crossing(corner, next, plane) : crossing(next, corner, plane);
        }
        is_inside = next_is_inside;
    }
    return result;
}

void Clipper::add_fan(const Polygon& polygon, int shape) {
    for (int last = 2; last < polygon.count; ++last) {
        std::ranges::copy(std::array{polygon.corners[0], polygon.corners[last - 1], polygon.corners[last]},
                          &corners_[std::size_t{3} * triangle_count_]);
        shapes_[triangle_count_++] = shape;
    }
}

void Clipper::add_triangle(const std::array<const float*, 3>& corners, int shape) {
    const bool clockwise = is_clockwise(corners, view_.viewport);
    Polygon polygon{{corners[0], corners[clockwise ? 2 : 1], corners[clockwise ? 1 : 2]}, 3};
    const int crossed = Outcodes(corners).any & cutting_planes(view_);
    // The order of corners and of planes decides the fan, which shows in the colours. These agree with
    // Dolphin.
    for (const int plane : {outcode::band_right, outcode::band_left, outcode::band_top, outcode::band_bottom,
                            outcode::near_plane, outcode::far_plane}) {
        if ((crossed & plane) != 0 && polygon.count > 0) {
            polygon = cut(polygon, plane);
        }
    }
    if (clockwise && polygon.count > 0) {
        std::reverse(polygon.corners.begin() + 1, polygon.corners.begin() + polygon.count);
    }
    add_fan(polygon, shape);
}

const float* Clipper::displaced(const float* vertex, Vec2 by, Vec2 spread, bool TexGen::* spreads) {
    float* const copy = new_vertex();
    std::memcpy(copy, vertex, transform_.vertex_floats * sizeof(float));
    copy[vertex_at::screen] += by.x;
    copy[vertex_at::screen + 1] += by.y;
    float* stq = copy + vertex_at::coordinates;
    for (const Coordinate& coordinate : transform_.coordinates) {
        if (coordinate.interpolated && coordinate.texgen.*spreads) {
            stq[0] += spread.x * coordinate.scale.x;
            stq[1] += spread.y * coordinate.scale.y;
        }
        stq += coordinate.interpolated ? 4 : 0;
    }
    return copy;
}

void Clipper::add_line(const float* start, const float* end, int shape) {
    const Outcodes outcodes(std::array{start, end});
    if (outcodes.rejected()) {
        return;
    }
    for (int planes = outcodes.any & cutting_planes(view_); planes != 0; planes &= planes - 1) {
        const int plane = planes & -planes;
        const bool keeps_start = distance(start, plane) >= 0;
        const bool keeps_end = distance(end, plane) >= 0;
        if (!keeps_start && !keeps_end) {
            return;
        }
        if (keeps_start != keeps_end) {
            (keeps_start ? end : start) =
                keeps_start ? crossing(start, end, plane) : crossing(end, start, plane);
        }
    }

    // Measured: a line is widened along y or x, whichever is more across it, and not at right angles.
    const Vec2 travel{end[vertex_at::screen] - start[vertex_at::screen],
                      end[vertex_at::screen + 1] - start[vertex_at::screen + 1]};
    const float half = half_of(view_.lines_and_points.line_width);
    const Vec2 right = std::abs(travel.x) > std::abs(travel.y) ? Vec2{0, travel.x > 0 ? half : -half}
                                                               : Vec2{travel.y > 0 ? -half : half, 0};
    const Vec2 left{-right.x, -right.y};
    const Vec2 spread{share_of(view_.lines_and_points.line_spread), 0};
    constexpr auto spreads = &TexGen::spread_on_lines;
    add_fan({{displaced(start, left, {}, spreads), displaced(end, left, {}, spreads),
              displaced(end, right, spread, spreads), displaced(start, right, spread, spreads)},
             4},
            shape);
}

void Clipper::add_point(const float* centre, int shape) {
    if (Outcodes(std::array{centre}).rejected()) {
        return;
    }
    const float half = half_of(view_.lines_and_points.point_size);
    const float spread = share_of(view_.lines_and_points.point_spread);
    const auto corner = [&](float across, float down) {
        return displaced(centre, {(2 * across - 1) * half, (2 * down - 1) * half},
                         {across * spread, down * spread}, &TexGen::spread_on_points);
    };
    add_fan({{corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 1)}, 4}, shape);
}

}  // namespace rr::gx
