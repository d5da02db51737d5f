#pragma once

#include <retroraster/kit/space.hpp>

namespace rr::fx {

inline constexpr int max_area_lights = 256;

/// A glowing rectangle, such as a window. It shines to the side of cross(right, up). It lights surfaces,
/// casts no shadow, and is not itself drawn.
struct AreaLight {
    glm::vec3 center{0, 0, 0};
    /// From the center to the middles of two sides.
    glm::vec3 right{0.5F, 0, 0};
    glm::vec3 up{0, 0.5F, 0};
    glm::vec3 radiance{1, 1, 1};  ///< 1 is that of a white matte surface in full sunlight.
    float range = 12;             ///< Metres from its nearest point at which it has eased to nothing.

    bool operator==(const AreaLight&) const = default;
};

}  // namespace rr::fx
