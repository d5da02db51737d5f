#pragma once

#include <vector>

#include <retroraster/kit/material.hpp>

namespace rr::fx {

/// A picture laid on the ground from above: a road, a patch of mud.
struct GroundDecal {
    Texture texture{};       ///< Its alpha is how much it covers.
    glm::vec2 center{0, 0};  ///< x and z.
    glm::vec2 extent{1, 1};
    float turn = 0;  ///< Radians.
    float roughness = 0.9F;
    float porosity = 0.8F;
};

/// A hollow that fills with the weather's puddles.
struct Puddle {
    glm::vec3 center{0, 0, 0};
    glm::vec2 extent{2, 1};
    float turn = 0;
};

/// What lies on the surfaces whose substance is terrain.
struct Ground {
    float porosity = 0.8F;
    std::vector<GroundDecal> decals{};  ///< Later ones cover earlier ones.
    std::vector<Puddle> puddles{};
};

}  // namespace rr::fx
