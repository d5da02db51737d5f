#pragma once

// What a Renderer hands to its implementation. Culling, animation, sorting, billboards, shadows, outlines and
// text are done by then, and only triangles are left. A game has no need of this header.

#include <cstdint>
#include <optional>
#include <span>

#include <retroraster/kit/camera.hpp>
#include <retroraster/kit/light.hpp>
#include <retroraster/kit/material.hpp>
#include <retroraster/kit/mesh.hpp>

namespace rr {

/// Which triangles are left out, by how they run on the screen.
enum class Winding : std::uint8_t { none, clockwise, anticlockwise };

/// Whether it hides what is behind it, wherever it is drawn.
constexpr bool is_solid(Blending blending) {
    return blending == Blending::opaque || blending == Blending::cutout;
}

/// Triangles of one material.
struct Surface {
    Geometry geometry{};
    glm::mat4 to_world{1};
    const Material* material = nullptr;  ///< The members below stand in for its own.
    Rgba8 color = white;
    Blending blending = Blending::opaque;
    Winding culled = Winding::clockwise;
    float sort_bias = 0;
    /// The light that is the same at every vertex, where 1 shows the colours as they are. The material's
    /// brightness multiplies it and the lights.
    glm::vec3 ambient{1, 1, 1};
    /// At most max_lights_per_surface, directional ones first, with directions of length 1.
    std::span<const Light> lights{};
    bool flip_normals = false;  ///< It is the back of something two-sided.
    /// If not empty, the texels that stand for the whole texture.
    Rect crop{};
    int zoom = 1;  ///< See SpriteNeeds::zoom_beforehand.
    /// If set, all of it lies in this plane of the world, and no pixel may be drawn twice.
    const Plane* single_coat = nullptr;
    std::uint32_t id = 0;
    bool named = false;     ///< Its id is a Style::id, and not its place in the scene.
    bool of_cards = false;  ///< Its triangles come in pairs, which are laid out as an overlay's quads.

    [[nodiscard]] bool writes_depth() const {
        return is_solid(blending) && material->depth_test && !material->decal;
    }
};

/// Surfaces that are sorted together: one layer of a scene, or its sprites.
struct Pass {
    const View& view;
    std::optional<Fog> fog{};
    /// Backdrops first, then solid ones, then decals, then those that blend, from far to near.
    std::span<const Surface> surfaces{};
    int layer = 0;
    /// Each of an overlay's quads is four vertices in a Z, and six indices that start with the first of them.
    /// Sprites and text: the view has a pixel to a unit, and they are drawn in order, without depth or
    /// dither.
    bool overlay = false;
};

/// What an implementation needs done to sprites.
struct SpriteNeeds {
    int largest_texture = Texture::max_side;  ///< Larger ones come in tiles, as Surface::crop.
    /// It cannot enlarge evenly. So a sprite's whole scale comes as Surface::zoom, by which to enlarge its
    /// texture beforehand, and tiles leave room for that.
    bool zoom_beforehand = false;
};

}  // namespace rr
