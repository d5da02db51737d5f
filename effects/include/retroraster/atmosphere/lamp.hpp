#pragma once

#include <retroraster/kit/space.hpp>

namespace rr::fx {

inline constexpr int max_lamps = 1024;

/// A point or spot light that shows in fog, and lights an OutdoorRenderer's surfaces.
struct Lamp {
    glm::vec3 position{0, 0, 0};
    /// The radiance of a white matte surface that faces it a metre away. It falls with the square of the
    /// distance, and eases to nothing at `range`.
    glm::vec3 color{1, 1, 1};
    float range = 20;               ///< Metres.
    glm::vec3 direction{0, -1, 0};  ///< The way that a spot shines; any length but 0.
    /// Degrees from the axis to the edge, from 0.5 to 90; or 180 for a point light.
    float cone = 180;
    /// The share of the cone, by solid angle, over which it fades to its edge; from 0 to 1.
    float softness = 0.75F;
    /// Its glow comes from tables in place of froxels: sharp, at any distance and with no trail when it
    /// moves, but unshadowed. For torches, headlights and beacons.
    bool preintegrated = false;
    /// Whether the frame's shadow casters block it: in its glow, and on an OutdoorRenderer's surfaces.
    bool shadowed = false;

    bool operator==(const Lamp&) const = default;
};

}  // namespace rr::fx
