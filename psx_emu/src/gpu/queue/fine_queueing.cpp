// How a fine triangle enters the batch.

#include <algorithm>
#include <limits>

#include "gpu/commands/registers.hpp"
#include "gpu/queue/long_triangle.hpp"
#include "gpu/queue/queueing.hpp"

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

constexpr Rect texels_between(const FineCorners& corners) {
    const auto [left, right] = range_of(corners.uv[0]);
    const auto [top, bottom] = range_of(corners.uv[1]);
    return with_far_edges(
        {nearest_texel(left), nearest_texel(top), nearest_texel(right), nearest_texel(bottom)});
}

}  // namespace

inline void DrawQueue::add_fine_part(const Material& material, const Rect& extent, const FineCorners& corners,
                                     const std::array<std::uint32_t, 3>& colors) {
    const auto texel_range = [&] { return texels_between(corners); };
    add(material, extent, texel_range, [&](int index) {
        const auto triangle = static_cast<unsigned>(batch_.fine_count++);
        FineGroup& group = batch_.fine_triangles[triangle / TriangleGroup::size];
        const unsigned lane = triangle % TriangleGroup::size;
        for (std::size_t i = 0; i < 3; ++i) {
            group.x[i][lane] = corners.x[i];
            group.y[i][lane] = corners.y[i];
            group.color[i][lane] = colors[i];
            group.uv[i][lane] = pack_pair(corners.uv[0][i], corners.uv[1][i]);
        }
        group.primitive[lane] = index;
        prefetch_later_group(group, lane);
        batch_.fine_corners[index] = corners;
        prefetch_to_write(&batch_.fine_corners[index + Batch::lookahead]);
        batch_.uses_depth = batch_.uses_depth || material.has_depth();
    });
}

void DrawQueue::add_fine_triangle(Material material, const FineTriangle& triangle, Point offset) {
    FineCorners corners;
    std::array<std::uint32_t, 3> colors;
    for (std::size_t i = 0; i < 3; ++i) {
        const FineVertex& vertex = triangle.vertices[i];
        if (!has_position_in_range(vertex)) {
            return;
        }
        corners.x[i] = vertex.x.raw() + offset.x * subpixels;
        corners.y[i] = vertex.y.raw() + offset.y * subpixels;
        corners.uv[0][i] = vertex.u.raw();
        corners.uv[1][i] = vertex.v.raw();
        corners.depth[i] = std::min(vertex.depth, max_depth);
        corners.w[i] = vertex.w;
        colors[i] = color_word(triangle.vertices[triangle.shading == Shading::gouraud ? i : 0].color);
    }
    const bool perspective = triangle.perspective && needs_perspective(corners.w);
    material.bits |=
        place<Material::sampling_shift, 2>(perspective ? Sampling::fine_perspective : Sampling::fine_affine) |
        (triangle.depth_test ? Material::tests_depth_bit : 0) |
        (triangle.depth_write ? Material::writes_depth_bit : 0);

    if (batch_.fine_triangles.empty()) {
        batch_.fine_corners.resize(batch_.primitives.size());
        batch_.fine_triangles.resize(batch_.triangles.size());
    }
    if (material.has_depth()) {
        targets_.require_depths();
    }

    const auto [left, right] = range_of(corners.x);
    const auto [top, bottom] = range_of(corners.y);
    const Rect extent{first_pixel_from(left), first_pixel_from(top), first_pixel_from(right),
                      first_pixel_from(bottom)};
    if (std::max(right - left, bottom - top) > raster::max_extent) [[unlikely]] {
        LongTriangle(corners).for_each_rect(intersection(extent, targets_.bounds()), [&](const Rect& rect) {
            add_fine_part(material, rect, corners, colors);
        });
        return;
    }
    material.bits |= Material::has_edges_bit;
    add_fine_part(material, extent, corners, colors);
}

}  // namespace rr::psx
