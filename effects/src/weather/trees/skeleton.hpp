#pragma once

// How a model's joints answer the wind, worked out from the surface that each of them carries.

#include <optional>
#include <vector>

#include <glm/mat3x3.hpp>

#include <retroraster/weather/tree.hpp>

namespace rr::fx::weather {

/// No push on a joint is longer than this.
inline constexpr float strongest_push = 1.5F;

/// A run of joints that swings as one: a trunk, a bough or a frond.
struct Limb {
    float frequency;  ///< Swings a second, at a scale of 1.
    float softness;   ///< From 0 for a trunk to 1 for a frond.
};

/// A joint that moves. Vectors are in the model's space, at rest.
struct Hinge {
    int node;
    std::optional<std::size_t> parent;  ///< The nearest hinge that carries it, which comes earlier.
    std::size_t depth;                  ///< The number of those that carry it.
    std::size_t limb;
    float along;  ///< From 0 at its limb's base to 1 at the tip.
    /// Towards the middle of its load. Crossed with a push, it gives the turn in radians.
    glm::vec3 lever;
    glm::mat3 to_parent;  ///< Takes the axis of a turn to the space of the node's parent.
};

struct Skeleton {
    Skeleton(const Model& model, const TreeDescription& description);

    std::vector<Limb> limbs;
    std::vector<Hinge> hinges;
    Bounds at_rest;
    Bounds in_any_wind;
};

}  // namespace rr::fx::weather
