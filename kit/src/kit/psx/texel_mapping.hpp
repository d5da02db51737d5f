#pragma once

// From texture coordinates of any size to the GPU's, which have 8 bits and wrap only within a window.

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>

#include <retroraster/kit/material.hpp>
#include <retroraster/psx/vram_texture.hpp>

#include "kit/psx/vertex_store.hpp"
#include "kit/vectors.hpp"

namespace rr {

template <typename T>
using Corners = std::array<T, 3>;

/// The first and last texels that a triangle shows along one axis, before wrapping.
struct TexelSpan {
    /// Exporters miss a texel's edge by a little, and a sliver this thin of the next one does not count.
    static constexpr int tolerance = 16;

    int first = 0;
    int last = 0;

    static TexelSpan of(const Corners<TexelPoint>& points, int axis) {
        const auto [least, most] = range_of(points[0][axis], points[1][axis], points[2][axis]);
        const int first = (least + tolerance) >> texel_fraction_bits;
        return {first, std::max((most - tolerance - 1) >> texel_fraction_bits, first)};
    }
};
using TexelSpans = std::array<TexelSpan, 2>;

/// A line of the texture, between two texels, along which a triangle must be cut.
struct TexelCut {
    int axis = 0;
    int before_texel = 0;
};

struct MappedTexels {
    /// Within the page, with texel_fraction_bits.
    Corners<TexelPoint> points{};
    bool windowed = false;
    std::optional<TexelCut> cut{};  ///< If set, the rest is not.
};

/// One triangle's part in the mapping.
struct TexturedTriangle {
    Corners<TexelPoint> points;
    const Corners<ScreenVertex>& screen;
    /// Of the triangle that it is a piece of, if any, so that pieces join without a step.
    const TexelSpans* whole = nullptr;
    std::int64_t doubled_area = 0;  ///< In square sixteenths of a pixel; positive if it runs clockwise.
    bool parallel = false;          ///< To the screen.
    bool fractional = false;        ///< Whether coordinates may lie between texels.
    bool filler = false;  ///< It is never cut, and keeps to the repeat of the texture that holds its middle.
};

/// Maps triangles to one texture.
class TexelMapping {
public:
    TexelMapping() = default;
    TexelMapping(const psx::VramTexture& texture, const TextureMap& map);

    [[nodiscard]] MappedTexels map(const TexturedTriangle& triangle) const;

private:
    struct Axis {
        int size = 1;
        int origin = 0;
        Wrap wrap = Wrap::repeat;
    };

    /// A stretch of texels that lie in a row in the page: texel t is at `offset + t`, or `offset - t`.
    struct Stretch {
        TexelSpan texels;
        int offset = 0;
        bool flipped = false;
        bool windowed = false;
    };

    [[nodiscard]] std::optional<Stretch> stretch_holding(const Axis& axis, TexelSpan span) const;
    [[nodiscard]] bool too_small_to_cut(const TexturedTriangle& triangle, int axis) const;
    [[nodiscard]] TexelCut seam_within(int axis, TexelSpan span) const;
    static void map_to_middles(const TexturedTriangle& triangle, int axis, TexelSpan span,
                               const Stretch& stretch, MappedTexels& result);
    static void map_exactly(const TexturedTriangle& triangle, int axis, TexelSpan span,
                            const Stretch& stretch, int step, MappedTexels& result);

    std::array<Axis, 2> axes_{};
    bool has_window_ = false;
};

}  // namespace rr
