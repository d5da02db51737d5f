// How a fine triangle enters the batch.

#include <algorithm>
#include <limits>

#include "gpu/queue/long_triangle.hpp"
#include "gpu/queue/queueing.hpp"
#include "gpu/registers.hpp"

namespace rr::psx {
namespace {

/// Positions are less than this many sub-pixel units from the drawing offset.
constexpr int fine_position_limit = 8192 * subpixels;

constexpr bool has_position_in_range(const FineVertex& vertex) {
    return std::min(vertex.x, vertex.y).raw() >= -fine_position_limit &&
           std::max(vertex.x, vertex.y).raw() < fine_position_limit;
}

/// With equal distances there is no perspective to correct, and with unusable ones no way to.
bool needs_perspective(const FineCorners::ByCorner<float>& w) {
    const auto usable = [](float value) { return value > 0 && value <= std::numeric_limits<float>::max(); };
    return usable(w[0]) && usable(w[1]) && usable(w[2]) && (w[0] != w[1] || w[0] != w[2]);
}

constexpr int first_pixel_from(int position) {
    return (position + subpixels - 1) >> subpixel_bits;
}

}  // namespace

void DrawQueue::add_fine_triangle(Material material, const FineTriangle& triangle) {
    FineCorners corners;
    Shape::Words colors;
    Shape::Words uv;
    for (std::size_t i = 0; i < 3; ++i) {
        const FineVertex& vertex = triangle.vertices[i];
        if (!has_position_in_range(vertex)) {
            return;
        }
        corners.x[i] = vertex.x.raw() + offset_.x * subpixels;
        corners.y[i] = vertex.y.raw() + offset_.y * subpixels;
        corners.uv[0][i] = vertex.u.raw();
        corners.uv[1][i] = vertex.v.raw();
        uv[i] = pack_pair(vertex.u.raw(), vertex.v.raw());
        corners.depth[i] = std::min(vertex.depth, max_depth);
        corners.w[i] = vertex.w;
        colors[i] = color_word(triangle.vertices[triangle.shading == Shading::gouraud ? i : 0].color);
    }
    const bool perspective = triangle.perspective && needs_perspective(corners.w);
    material.bits |=
        form_bits(Form::fine) |
        place<Material::sampling_shift, 2>(perspective ? Sampling::fine_perspective : Sampling::fine_affine) |
        (triangle.depth_test ? Material::tests_depth_bit : 0) |
        (triangle.depth_write ? Material::writes_depth_bit : 0);

    if (material.has_depth()) {
        targets_.require_depths();
    }

    const auto [left, right] = range_of(corners.x);
    const auto [top, bottom] = range_of(corners.y);
    const Rect extent{first_pixel_from(left), first_pixel_from(top), first_pixel_from(right),
                      first_pixel_from(bottom)};
    const auto add_part = [&](const Rect& part) {
        runner_.next_fine_corners() = corners;
        add(material, corners_of(part), colors, uv);
    };
    if (std::max(right - left, bottom - top) > raster::max_extent) [[unlikely]] {
        LongTriangle(corners).for_each_rect(intersection(extent, targets_.bounds()), add_part);
        return;
    }
    material.bits |= Material::has_edges_bit;
    add_part(extent);
}

}  // namespace rr::psx
