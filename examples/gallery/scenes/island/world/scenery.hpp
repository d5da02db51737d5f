#pragma once

// Where everything stands that never moves.

#include <vector>

#include <retroraster/classic/cast_shadows.hpp>
#include <retroraster/classic/light_volumes.hpp>

#include "scenes/island/world/land.hpp"

namespace gallery::island {

/// The way that the island's light falls. It is the same at all hours, so that shade can be baked.
inline constexpr vec3 sunbeam{-0.58F, -0.76F, -0.29F};

struct Palm {
    vec3 foot;
    vec3 top;  ///< From the foot.
    rr::Mesh trunk;
};

inline constexpr int fronds_to_a_palm = 11;

/// Where a frond sits on the top of its palm, when a gust has raised it by `lift` radians.
rr::Transform frond_on(const Palm& palm, int frond, float lift);

struct Scenery {
    explicit Scenery(const Land& land);

    rr::Mesh sand;
    rr::Mesh shallows;
    rr::Mesh cliffs;
    rr::Mesh turf;
    rr::Mesh stacks;
    rr::Mesh stack_turf;
    rr::Mesh props;
    rr::Mesh plants;  ///< Unlit, and seen from both sides.
    rr::Mesh panes;
    rr::Mesh shade;  ///< Of the palms and the parasol, in the darkened colour of the ground.
    std::vector<Palm> palms;

    vec3 beacon{};
    std::vector<vec3> flames;
    std::vector<rr::fx::LightVolume> lamplight;
    std::vector<rr::fx::CollisionTriangle> beach;
};

}  // namespace gallery::island
