#pragma once

#include <span>

#include <retroraster/weather/area_light.hpp>

#include "atmosphere/fog/placed_lamp.hpp"

namespace rr::fx::weather {

/// Throws Error that names the light and the field.
void check(std::span<const AreaLight> lights);

/// An area light in the form that kernels use. As a lamp it has the middle, the way that it faces, the
/// radiance, the range and the sphere round all that it lights.
struct PlacedArea : atmos::PlacedLamp {
    PlacedArea(const AreaLight& light, glm::vec3 eye);

    glm::vec3 right, up;
    /// Square axes of length 1 in its plane, and how far it goes along each.
    glm::vec3 along, across;
    glm::vec2 half_size;
};

}  // namespace rr::fx::weather
