#pragma once

#include <retroraster/kit/space.hpp>

namespace rr::fx {

/// A glowing rectangle, such as a window. It shines to the side of cross(right, up).
struct AreaLight {
    glm::vec3 center{0, 0, 0};
    /// From the center to the middles of two sides.
    glm::vec3 right{0.5F, 0, 0};
    glm::vec3 up{0, 0.5F, 0};
    glm::vec3 radiance{1, 1, 1};
    float range = 12;  ///< Metres at which it has eased to nothing.

    bool operator==(const AreaLight&) const = default;
};

}  // namespace rr::fx
