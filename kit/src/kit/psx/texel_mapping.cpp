#include "kit/psx/texel_mapping.hpp"

#include <bit>
#include <cstdlib>

namespace rr {
namespace {

constexpr int one_texel = 1 << texel_fraction_bits;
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

/// If the texels along `axis` follow the rows or the columns of the screen, and pass faster than one in two
/// pixels, the sign of their step. Otherwise 0.
int step_along_grid(const TexturedTriangle& triangle, int axis) {
    const auto& [a, b, c] = triangle.screen;
    constexpr int pixel = 1 << ScreenVertex::fraction_bits;
    if (((a.x | a.y | b.x | b.y | c.x | c.y) & (pixel - 1)) != 0) {
        return 0;
    }
    const int start = nearest_texel_edge(triangle.points[0][axis]);
    const std::int64_t to_b = nearest_texel_edge(triangle.points[1][axis]) - start;
    const std::int64_t to_c = nearest_texel_edge(triangle.points[2][axis]) - start;
    // Texels to a pixel, times the doubled area.
    const std::int64_t rightwards = (to_b * (c.y - a.y) - to_c * (b.y - a.y)) * pixel;
    const std::int64_t downwards = (to_c * (b.x - a.x) - to_b * (c.x - a.x)) * pixel;
    const std::int64_t step = triangle.doubled_area > 0 ? rightwards + downwards : -(rightwards + downwards);
    if ((rightwards != 0 && downwards != 0) || 2 * std::abs(step) <= std::abs(triangle.doubled_area)) {
        return 0;
    }
    return step > 0 ? 1 : -1;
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

/// Where whole repeats of a texture are a few pixels each, any of its texels is as good as another.
bool TexelMapping::too_dense_to_cut(const TexturedTriangle& triangle, const TexelSpans& spans) const {
    constexpr std::int64_t doubled_pixel = 2 << (2 * ScreenVertex::fraction_bits);
    constexpr std::int64_t fewest_pixels_to_a_piece = 16;
    std::int64_t pieces = 1;
    for (int axis = 0; axis < 2; ++axis) {
        const int size = has_window_ && axes_[axis].wrap == Wrap::repeat ? psx::page_reach : axes_[axis].size;
        pieces *= axes_[axis].wrap == Wrap::clamp ? 1 : 1 + (spans[axis].last - spans[axis].first) / size;
    }
    return std::abs(triangle.doubled_area) <
           doubled_pixel * std::max<std::int64_t>(fewest_pixels_to_a_piece * (pieces - 1), 2);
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
    const TexelSpan shown = triangle.whole != nullptr ? (*triangle.whole)[axis] : span;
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
/// the page ends there, the last texel is cut off to be drawn by itself.
void TexelMapping::map_exactly(const TexturedTriangle& triangle, int axis, TexelSpan span,
                               const Stretch& stretch, MappedTexels& result) {
    const bool rising = step_along_grid(triangle, axis) > 0;
    for (int corner = 0; corner < 3; ++corner) {
        const int edge =
            std::clamp(nearest_texel_edge(triangle.points[corner][axis]), span.first, span.last + 1);
        const int texel = rising ? edge : edge - 1;
        const int in_page = stretch.offset + (stretch.flipped ? -texel : texel);
        if (in_page < 0 || in_page > last_in_page) {
            result.cut = {axis, rising ? span.last : span.first + 1};
        }
        result.points[corner][axis] = in_page * one_texel;
    }
}

MappedTexels TexelMapping::map(const TexturedTriangle& triangle) const {
    const TexelSpans spans{TexelSpan::of(triangle.points, 0), TexelSpan::of(triangle.points, 1)};
    MappedTexels result;
    for (int axis = 0; axis < 2; ++axis) {
        const TexelSpan span = spans[axis];
        std::optional<Stretch> stretch = stretch_holding(axes_[axis], span);
        const bool holds_all = stretch.has_value();
        if (!holds_all) {
            if (!triangle.filler && !too_dense_to_cut(triangle, spans)) {
                return {.cut = seam_within(axis, span)};
            }
            stretch = stretch_holding(axes_[axis], {middle_of(span), middle_of(span)});
        }
        result.windowed = result.windowed || stretch->windowed;
        const bool varies = span.first < span.last && stretch->texels.first < stretch->texels.last;
        if (triangle.parallel && !triangle.filler && holds_all && varies &&
            step_along_grid(triangle, axis) != 0) {
            map_exactly(triangle, axis, span, *stretch, result);
        } else {
            map_to_middles(triangle, axis, span, *stretch, result);
        }
    }
    return result;
}

}  // namespace rr
