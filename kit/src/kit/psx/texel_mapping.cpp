#include "kit/psx/texel_mapping.hpp"

#include <bit>
#include <cstdlib>

namespace rr {
namespace {

constexpr int one_texel = 1 << texel_fraction_bits;
constexpr int one_pixel = 1 << ScreenVertex::fraction_bits;
constexpr int last_in_page = psx::page_reach - 1;

int repeat_number(int texel, int size) {
    return (texel >= 0 ? texel : texel - size + 1) / size;
}

int middle_of(TexelSpan span) {
    return span.first + (span.last - span.first) / 2;
}

int nearest_texel_edge(int coordinate) {
    return (coordinate + one_texel / 2) >> texel_fraction_bits;
}

/// Texels to a pixel, times the triangle's doubled area.
struct Gradient {
    std::int64_t rightwards;
    std::int64_t downwards;
};

Gradient gradient_of(const TexturedTriangle& triangle, int axis) {
    const auto& [a, b, c] = triangle.screen;
    const int start = nearest_texel_edge(triangle.points[0][axis]);
    const std::int64_t to_b = nearest_texel_edge(triangle.points[1][axis]) - start;
    const std::int64_t to_c = nearest_texel_edge(triangle.points[2][axis]) - start;
    const std::int64_t scale = triangle.doubled_area > 0 ? one_pixel : -one_pixel;
    return {(to_b * (c.y - a.y) - to_c * (b.y - a.y)) * scale,
            (to_c * (b.x - a.x) - to_b * (c.x - a.x)) * scale};
}

/// If the texels along `axis` follow the rows or the columns of the screen, and pass faster than one in two
/// pixels, their step to a pixel, rounded away from 0. Otherwise 0.
int step_along_grid(const TexturedTriangle& triangle, int axis) {
    const auto& [a, b, c] = triangle.screen;
    if (((a.x | a.y | b.x | b.y | c.x | c.y) & (one_pixel - 1)) != 0) {
        return 0;
    }
    const auto [rightwards, downwards] = gradient_of(triangle, axis);
    const std::int64_t area = std::abs(triangle.doubled_area);
    const std::int64_t step = std::abs(rightwards + downwards);
    if ((rightwards != 0 && downwards != 0) || 2 * step <= area) {
        return 0;
    }
    return static_cast<int>((step + area - 1) / area) * (rightwards + downwards > 0 ? 1 : -1);
}

}  // namespace

TexelMapping::TexelMapping(const psx::VramTexture& texture, const TextureMap& map)
    : axes_{{{texture.size.width, texture.origin.u, map.wrap_u},
             {texture.size.height, texture.origin.v, map.wrap_v}}},
      has_window_(std::ranges::all_of(axes_, [](const Axis& axis) {
          return axis.size >= 8 && std::has_single_bit(static_cast<unsigned>(axis.size)) &&
                 axis.origin % axis.size == 0;
      })) {}

inline std::optional<TexelMapping::Stretch> TexelMapping::stretch_holding(const Axis& axis,
                                                                          TexelSpan span) const {
    if (span.first >= 0 && span.last < axis.size) {
        return Stretch{{0, axis.size - 1}, axis.origin};
    }
    if (axis.wrap == Wrap::clamp) {
        const int edge = span.last <= 0 ? 0 : axis.size - 1;
        if (span.last <= 0 || span.first >= edge) {
            return Stretch{{edge, edge}, axis.origin};
        }
        return std::nullopt;
    }
    const int repeat = repeat_number(span.first, axis.size);
    const TexelSpan texels{repeat * axis.size, (repeat + 1) * axis.size - 1};
    if (span.last <= texels.last) {
        const bool flipped = axis.wrap == Wrap::mirror && repeat % 2 != 0;
        return Stretch{texels, axis.origin + (flipped ? texels.last : -texels.first), flipped};
    }
    if (axis.wrap == Wrap::repeat && has_window_ && span.last - texels.first <= last_in_page) {
        return Stretch{{texels.first, texels.first + last_in_page}, -texels.first, false, true};
    }
    return std::nullopt;
}

/// Where a repeat of the texture is a few pixels long, any of its texels is as good as another.
bool TexelMapping::too_small_to_cut(const TexturedTriangle& triangle, int axis) const {
    constexpr int few_pixels = 3;
    constexpr int most_texels_to_a_pixel = 32;
    const auto& [a, b, c] = triangle.screen;
    const auto [left, right] = range_of(a.x, b.x, c.x);
    const auto [top, bottom] = range_of(a.y, b.y, c.y);
    if (std::max(right - left, bottom - top) <= few_pixels * one_pixel) {
        return true;
    }
    // Only if it is about as dense throughout.
    const auto [nearest, farthest] = range_of(a.depth, b.depth, c.depth);
    const auto [rightwards, downwards] = gradient_of(triangle, axis);
    const int dense = std::min(axes_[axis].size / few_pixels, most_texels_to_a_pixel);
    return axes_[axis].wrap != Wrap::clamp && farthest < 2 * nearest &&
           std::max(std::abs(rightwards), std::abs(downwards)) > dense * std::abs(triangle.doubled_area);
}

/// An edge of the texture, near the middle of a span that crosses one.
TexelCut TexelMapping::seam_within(int axis, TexelSpan span) const {
    const int size = axes_[axis].size;
    if (axes_[axis].wrap == Wrap::clamp) {
        return {axis, span.first < 0 ? 0 : size};
    }
    return {axis, std::max(repeat_number(middle_of(span), size), repeat_number(span.first, size) + 1) * size};
}

/// The GPU rounds to the nearest texel, so a texel's own number stands for its middle.
inline void TexelMapping::map_to_middles(const TexturedTriangle& triangle, int axis, TexelSpan span,
                                         const Stretch& stretch, MappedTexels& result) {
    const TexelSpan shown = triangle.whole != nullptr && !triangle.parallel ? (*triangle.whole)[axis] : span;
    const int first = std::clamp(shown.first, stretch.texels.first, stretch.texels.last) * one_texel;
    const int last = std::clamp(shown.last, stretch.texels.first, stretch.texels.last) * one_texel;
    for (int corner = 0; corner < 3; ++corner) {
        const int given = triangle.points[corner][axis];
        const int middle =
            triangle.fractional ? given - one_texel / 2 : (given + TexelSpan::tolerance) & -one_texel;
        const int held = std::clamp(middle, first, last);
        result.points[corner][axis] = stretch.offset * one_texel + (stretch.flipped ? -held : held);
    }
}

/// The GPU samples at a pixel's top left corner and leaves out a triangle's right and bottom edges. So on the
/// screen's grid, the coordinates there must be one texel past the last, or that texel would not show. Where
/// the page ends there, the last pixel's texels are cut off to be drawn by themselves.
void TexelMapping::map_exactly(const TexturedTriangle& triangle, int axis, TexelSpan span,
                               const Stretch& stretch, int step, MappedTexels& result) {
    for (int corner = 0; corner < 3; ++corner) {
        const int edge =
            std::clamp(nearest_texel_edge(triangle.points[corner][axis]), span.first, span.last + 1);
        const int texel = step > 0 ? edge : edge - 1;
        const int in_page = stretch.offset + (stretch.flipped ? -texel : texel);
        if ((in_page < 0 || in_page > last_in_page) && std::abs(step) <= span.last - span.first) {
            result.cut = {axis, (step > 0 ? span.last + 1 : span.first) - step};
        }
        result.points[corner][axis] = std::clamp(in_page, 0, last_in_page) * one_texel;
    }
}

MappedTexels TexelMapping::map(const TexturedTriangle& triangle) const {
    const TexelSpans spans{TexelSpan::of(triangle.points, 0), TexelSpan::of(triangle.points, 1)};
    // Cutting across the longer span first makes fewer slivers.
    const int longer = spans[1].last - spans[1].first > spans[0].last - spans[0].first ? 1 : 0;
    MappedTexels result;
    for (const int axis : {longer, 1 - longer}) {
        const TexelSpan span = spans[axis];
        std::optional<Stretch> stretch = stretch_holding(axes_[axis], span);
        const bool holds_all = stretch.has_value();
        if (!holds_all) {
            if (!triangle.filler && !too_small_to_cut(triangle, axis)) {
                return {.cut = seam_within(axis, span)};
            }
            stretch = stretch_holding(axes_[axis], {middle_of(span), middle_of(span)});
        }
        result.windowed = result.windowed || stretch->windowed;
        const bool varies = span.first < span.last && stretch->texels.first < stretch->texels.last;
        const bool flat = triangle.parallel && !triangle.filler;
        const int step = flat && holds_all && varies ? step_along_grid(triangle, axis) : 0;
        if (step != 0) {
            map_exactly(triangle, axis, span, *stretch, step, result);
        } else {
            map_to_middles(triangle, axis, span, *stretch, result);
        }
    }
    return result;
}

}  // namespace rr
