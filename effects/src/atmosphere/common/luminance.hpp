#pragma once

#include <glm/geometric.hpp>
#include <glm/vec3.hpp>

namespace rr::fx::atmos {

/// Of a colour in linear sRGB.
inline float luminance_of(glm::vec3 color) {
    return glm::dot(color, glm::vec3(0.2126F, 0.7152F, 0.0722F));
}

}  // namespace rr::fx::atmos
