#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include <retroraster/kit/mesh.hpp>
#include <retroraster/kit/texture.hpp>

#include "frame/vectors.hpp"

namespace gallery::courtyard {

/// The vertex colour that leaves a texel as it is.
inline constexpr vec3 untinted = hex(0x808080);

/// The corners of a quad, in a Z as seen from the front. A triangle repeats a corner.
using Corners = std::array<vec3, 4>;
using Texels = std::array<vec2, 4>;

/// The corners of a rectangle of texels.
inline Texels texel_rect(vec2 first, vec2 last) {
    return {first, vec2(last.x, first.y), vec2(first.x, last.y), last};
}

/// The corners of all of a texture.
inline Texels whole(const rr::Texture& texture) {
    return texel_rect({0, 0}, {texture.size().width - 1, texture.size().height - 1});
}

/// The kit's coordinates for the middle of a texel. `texture` may be null.
vec2 uv_of(const rr::Texture* texture, vec2 texel);

/// Triangles for the kit, put together from quads.
struct Quads {
    std::vector<vec3> positions;
    std::vector<vec2> uvs;
    std::vector<rr::Rgba8> colors;
    std::vector<std::uint16_t> indices;

    std::uint16_t add_vertex(vec3 position, vec3 color, vec2 uv = {});
    void join(const std::array<std::uint16_t, 4>& corners);
    /// Joins the last (`cells.width` + 1) by (`cells.height` + 1) vertices, which are in reading order.
    void join_grid(rr::Size cells);
    /// Empties it and keeps its memory.
    void clear();

    [[nodiscard]] rr::Geometry geometry() const;
    [[nodiscard]] rr::Mesh mesh() const;
};

/// A disc of radius 1 that faces +z, and fades from white in the middle to black at its rim.
rr::Mesh make_glow();

}  // namespace gallery::courtyard
