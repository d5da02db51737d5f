#pragma once

#include <cstdint>

#include <retroraster/core/color.hpp>
#include <retroraster/kit/space.hpp>

namespace rr {

/// The most lights on one part of a mesh. Where more reach it, the brightest are used.
inline constexpr int max_lights_per_surface = 8;

/// Lights fall on vertices, by the cosine to the normal. Together they brighten a surface at most twofold.
struct Light {
    enum class Kind : std::uint8_t { directional, point, spot };

    Kind kind = Kind::directional;
    Rgb8 color{255, 255, 255};
    float intensity = 1;                          ///< Multiplies `color`; 0 or more.
    glm::vec3 position{0, 0, 0};                  ///< Of a point or spot.
    glm::vec3 direction{-0.35F, -0.75F, -0.55F};  ///< The way that a directional light or a spot shines.
    /// A point or spot is 1 / (1 + (d / half_distance)^2) as bright at the distance d.
    float half_distance = 3;
    /// Degrees from a spot's axis to its edge, up to 90. It fades evenly with the cosine.
    float cone = 30;
    /// Outdoors, a point or spot then casts shadows. On a console, give it to a PlanarShadow.
    bool shadowed = false;

    bool operator==(const Light&) const = default;
};

/// Surfaces turn evenly into `color` between two depths.
struct Fog {
    Rgb8 color{};
    float start = 10;
    float end = 100;

    bool operator==(const Fog&) const = default;
};

}  // namespace rr
