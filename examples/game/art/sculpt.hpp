#pragma once

// A few words on top of rr::shapes, in which the rest of the art is written.

#include <numbers>

#include <retroraster/kit/math.hpp>
#include <retroraster/kit/shapes.hpp>

#include "art/paint.hpp"

namespace game {

namespace shapes = rr::shapes;

inline constexpr float tau = 2 * std::numbers::pi_v<float>;
inline constexpr glm::vec3 x_axis{1, 0, 0};
inline constexpr glm::vec3 up{0, 1, 0};
inline constexpr glm::vec3 z_axis{0, 0, 1};

/// A sine whose period is 1.
inline float wave(float turns) {
    return rr::math::sin(turns * tau);
}

/// The level direction that is `turns` of a circle on from +z, towards +x.
inline glm::vec3 around(float turns) {
    return {wave(turns), 0, wave(turns + 0.25F)};
}

inline rr::MeshData placed(const rr::MeshData& shape, std::uint32_t color,
                           const rr::Transform& transform = {}) {
    return shapes::colored(shapes::transformed(shape, transform), rr::Rgba8::from_hex(color));
}

inline rr::MeshData ball(glm::vec3 middle, glm::vec3 radii, std::uint32_t color, int sides = 8) {
    return placed(shapes::sphere(1, sides, sides * 2 / 3), color, {.position = middle, .scale = radii});
}

inline rr::MeshData joined(std::initializer_list<rr::MeshData> meshes) {
    rr::MeshData all;
    for (const rr::MeshData& mesh : meshes) {
        shapes::append(all, mesh);
    }
    return all;
}

/// With `brush(position)` as each vertex's colour.
rr::MeshData brushed(rr::MeshData mesh, const auto& brush) {
    mesh.colors.clear();
    for (const glm::vec3 position : mesh.positions) {
        mesh.colors.push_back(rr::to_rgba8(brush(position)));
    }
    return mesh;
}

/// With its texture `times` over.
inline rr::MeshData repeated(rr::MeshData mesh, glm::vec2 times) {
    for (glm::vec2& uv : mesh.uvs) {
        uv *= times;
    }
    return mesh;
}

/// With its texture laid on from above, once in `tile` units.
inline rr::MeshData draped(rr::MeshData mesh, float tile) {
    for (std::size_t vertex = 0; vertex < mesh.uvs.size(); ++vertex) {
        mesh.uvs[vertex] = glm::vec2(mesh.positions[vertex].x, mesh.positions[vertex].z) / tile;
    }
    return mesh;
}

}  // namespace game
