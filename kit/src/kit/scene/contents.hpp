#pragma once

// What was added to a Scene. Things refer to the arrays here by index, since those move as they grow.

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <retroraster/arena.hpp>
#include <retroraster/kit/scene.hpp>
#include <retroraster/kit/surface.hpp>

namespace rr {

/// What one call of Scene::add() shares among its shapes.
struct SceneThing {
    Rgba8 tint = white;
    std::optional<Outline> outline;
    std::optional<PlanarShadow> shadow;
    int layer = 0;
    float sort_bias = 0;
    std::uint32_t id = 0;
    bool named = false;         ///< As Surface's.
    glm::vec3 origin{0, 0, 0};  ///< In the world.
};

/// A tint with alpha makes what is solid blend.
inline Blending blending_of(const Material& material, const SceneThing& thing) {
    return is_solid(material.blending) && thing.tint.a < 255 ? Blending::alpha : material.blending;
}

/// A mesh, or else loose geometry, with one material.
struct SceneShape {
    std::size_t thing = 0;
    std::size_t material = 0;
    glm::mat4 to_world{1};
    Mesh mesh{};
    std::span<const glm::mat4> joints{};
    std::span<const float> morph_weights{};
    Geometry geometry{};
    Bounds bounds{};  ///< Of `geometry`, or of a mesh that is skinned or morphed.
};

struct SceneCards {
    std::size_t thing = 0;
    std::size_t material = 0;
    std::span<const Billboard> billboards{};
};

struct SceneSprite {
    Sprite sprite;
    std::uint32_t id = 0;
};

struct Scene::Contents {
    std::vector<SceneThing> things;
    std::vector<Material> materials;
    std::vector<SceneShape> shapes;
    std::vector<SceneCards> cards;
    std::vector<SceneSprite> sprites;
    Arena arena;  ///< What the spans above refer to.
    std::uint32_t additions = 0;
};

}  // namespace rr
