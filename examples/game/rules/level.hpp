#pragma once

// Where everything is. The rules collide with it and the art is built round it, so moving a number here moves
// both. A unit is about the hero's height, y is up, and the sea lies at 0.

#include <cstdint>
#include <vector>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include "rules/map.hpp"

namespace game {

/// Something solid: an upright cylinder that hangs from `top`. A bridge is one that slides on to `end`.
struct Piece {
    enum class Kind : std::uint8_t {
        meadow,
        beach,
        rock,
        bridge,
        toadstool,
        tree,
        blossom,
        palm,
        lamp,
        windmill,
        lighthouse,
    };

    Kind kind = Kind::meadow;
    glm::vec3 top{};
    float radius = 1;
    glm::vec3 end = top;

    /// The point on the middle of its top that is nearest on the map.
    [[nodiscard]] glm::vec3 nearest(glm::vec2 place) const;
    /// The distance on the map from its edge; negative inside.
    [[nodiscard]] float distance(glm::vec2 place) const;
    /// Whether it fills the height `y`, where it covers `place`. Only bridges have room beneath.
    [[nodiscard]] bool fills(glm::vec2 place, float y) const;
    /// Whether it is ground, and not something that stands on the ground.
    [[nodiscard]] bool is_land() const { return kind <= Kind::rock; }
    /// Whether leaves spread round its top.
    [[nodiscard]] bool is_tree() const { return kind >= Kind::tree && kind <= Kind::palm; }
};

struct Ground {
    float height = 0;
    const Piece* piece = nullptr;  ///< None for the sea.
};

struct Level {
    std::vector<Piece> pieces{};
    std::vector<glm::vec3> stars{};
    glm::vec3 start{};
    glm::vec3 goal{};  ///< Where the stars are to be brought.

    /// The highest top that is no higher than `point`, and within `reach` of it on the map.
    [[nodiscard]] Ground ground_below(glm::vec3 point, float reach = 0) const;
    /// Whether `point` is inside a piece at least `least_radius` wide, or within `reach` of its side.
    [[nodiscard]] bool blocked(glm::vec3 point, float reach = 0, float least_radius = 0) const;
};

Level lantern_cove();

}  // namespace game
