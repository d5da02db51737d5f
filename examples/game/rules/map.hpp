#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

namespace game {

/// A point as the map shows it, from above: its x and z.
inline glm::vec2 on_map(glm::vec3 point) {
    return {point.x, point.z};
}

}  // namespace game
