#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include <retroraster/psx/primitives.hpp>
#include <retroraster/psx/vram_texture.hpp>

#include "scenes/ps1_courtyard/vectors.hpp"

namespace gallery::courtyard {

/// Whole groups whose order never changes, nearest first. Only solids are sorted by depth. The layers from
/// `foothills` on are infinitely far: they turn with the camera but never come closer.
enum class Layer : std::uint8_t {
    solid,
    shadows,
    ground,
    hilltop,
    foothills,
    hills,
    mountains,
    clouds,
    moon,
    stars,
    sky
};

/// Which of a face's depths picks its bucket in the ordering table. A wall sorts by its back and what hangs
/// on it by its front, so the two never swap, whatever the angle.
enum class SortBy : std::uint8_t { back, middle, front };

/// How a face is drawn.
struct Finish {
    const psx::VramTexture* texture = nullptr;
    psx::Blend blend = psx::Blend::opaque;
    Layer layer = Layer::solid;
    SortBy sort = SortBy::middle;
    float nearer = 0;  ///< Metres by which it is sorted nearer than it is.
    bool two_sided = false;
};

/// A quad, with its corners in a Z as seen from the front. A triangle repeats a corner.
struct Face {
    std::array<std::uint16_t, 4> corners{};
    std::array<psx::Uv, 4> uvs{};
    Finish finish;
    int span = 0;  ///< At least the distance between any two corners, in units.
};

/// One pixel, however far: a star, a spark, a drop.
struct Dot {
    std::uint16_t vertex = 0;
    Layer layer = Layer::solid;
};

/// Vertices as the GTE's array calls take them, and what joins them.
struct Mesh {
    std::vector<psx::ShortVector> positions;
    std::vector<rr::Rgb8> colors;
    /// How strongly each of the GTE's three lights reaches each vertex. Empty if the mesh shines by itself.
    std::vector<psx::Normal> light;
    std::vector<Face> faces;
    std::vector<Dot> dots;
    vec3 center{};  ///< With `radius`, a sphere around it all, in metres.
    float radius = 0;

    std::uint16_t add_vertex(vec3 position, vec3 color);
    /// `texels` are within the finish's texture.
    void add_face(const std::array<std::uint16_t, 4>& corners, const std::array<vec2, 4>& texels,
                  const Finish& finish);
    /// An ellipse with the given half-axes that fades from `color` in the middle to black at its rim.
    void add_glow(vec3 middle, const std::array<vec3, 2>& axes, vec3 color, Finish finish);
    /// Call after the vertices have changed.
    void update_bounds();
    /// Empties it and keeps its memory.
    void clear();
};

/// The corners of a rectangle of texels, in a Z.
inline std::array<vec2, 4> texel_rect(vec2 first, vec2 last) {
    return {first, vec2(last.x, first.y), vec2(first.x, last.y), last};
}

/// The corners of all of a texture.
inline std::array<vec2, 4> whole(const psx::VramTexture& texture) {
    return texel_rect({0, 0}, {texture.size.width - 1, texture.size.height - 1});
}

}  // namespace gallery::courtyard
