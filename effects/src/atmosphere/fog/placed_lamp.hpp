#pragma once

#include <span>

#include <retroraster/atmosphere/lamp.hpp>

namespace rr::fx::atmos {

/// Metres. Light stops growing this near to a lamp.
inline constexpr float bulb_radius = 0.05F;

/// Throws Error that names the lamp and the field.
void check(std::span<const Lamp> lamps);

/// A lamp in the form that kernels use. lamp_light-inl.hpp has its formula.
struct PlacedLamp {
    PlacedLamp() = default;
    PlacedLamp(const Lamp& lamp, glm::vec3 eye);

    glm::vec3 position{0, 0, 0};  ///< From the eye.
    glm::vec3 axis{0, -1, 0};     ///< Of length 1.
    glm::vec3 color{0, 0, 0};
    float range = 1;
    bool spot = false;
    /// Of the angle from the axis to the cone's edge.
    float edge_cosine = -1;
    float edge_sine = 0;
    float edge_sharpness = 1;  ///< 1 over the span of cosines in which it fades.
    /// A sphere round all that it lights.
    glm::vec3 center{0, 0, 0};
    float radius = 1;
};

}  // namespace rr::fx::atmos
