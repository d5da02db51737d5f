#pragma once

#include <vector>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "atmosphere/fog/placed_lamp.hpp"
#include "atmosphere/geometry/lighting.hpp"

namespace rr::fx::atmos {

struct ShadowedLamp : PlacedLamp {
    const Occluder* shadow = nullptr;
};

/// Replaces `lamps` with those that may light the scene, out to `reach` times their range.
void gather_lamps(const UnlitScene& scene, std::vector<ShadowedLamp>& lamps, float reach = 1);

/// Whether a sphere holds any of a box.
inline bool reaches(glm::vec3 center, float radius, const Bounds& bounds) {
    const glm::vec3 gap = glm::min(glm::max(center, bounds.low), bounds.high) - center;
    return glm::dot(gap, gap) < radius * radius;
}

}  // namespace rr::fx::atmos
