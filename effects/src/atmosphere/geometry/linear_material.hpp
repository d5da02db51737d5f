#pragma once

// A material in linear light, as both the rasterizer and the rays see it.

#include "atmosphere/geometry/linear_texture.hpp"
#include "kit/render/surface_rules.hpp"

namespace rr::fx::atmos {

/// `color` is the material's, with any tint. Brightness multiplies it as the screen shows it.
inline glm::vec3 albedo_of(const Material& material, Rgb8 color) {
    const float brightness = brightness_of(material);
    return linear_of(color) * (brightness * brightness);
}

inline glm::vec3 emission_of(const Material& material) {
    return linear_of(material.emissive) * math::saturate(material.emissive_strength, 1e6F);
}

}  // namespace rr::fx::atmos
