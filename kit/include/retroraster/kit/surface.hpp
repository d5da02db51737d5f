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

/// Triangles of one material.
struct Surface {
    Geometry geometry{};
    glm::mat4 to_world{1};
    const Material* material = nullptr;  ///< The members below stand in for its own.
    Rgba8 color = white;
    Blending blending = Blending::opaque;
    Winding culled = Winding::clockwise;
    float sort_bias = 0;
    /// The light that is the same at every vertex, where 1 shows the colours as they are.
    glm::vec3 ambient{1, 1, 1};
    /// At most max_lights_per_surface, with directions of length 1. None if it has no normals.
    std::span<const Light> lights{};
    /// If not empty, the texels that stand for the whole texture.
    Rect crop{};
    /// If set, all of it lies in this plane of the world, and no pixel may be drawn twice.
    const Plane* single_coat = nullptr;
    std::uint32_t id = 0;
};

/// Surfaces that are sorted together: one layer of a scene, or its sprites.
struct Pass {
    const View& view;
    std::optional<Fog> fog{};
    /// Solid ones first, then decals, then those that blend, from far to near.
    std::span<const Surface> surfaces{};
    int layer = 0;
    /// Sprites and text: the view has a pixel to a unit, and they are drawn in order, without depth or
    /// dither.
    bool overlay = false;
};

}  // namespace rr
