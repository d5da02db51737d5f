#pragma once

#include <array>

#include "frame/camera.hpp"

namespace gallery::cavern {

/// One lap of the robot's script: from the ledge, beside the bridge to the door, back over the stepping
/// stones, and up to the crystal.
inline constexpr std::array<Waypoint, 12> waypoints{{
    {{2.9F, 5.3F, 12.2F}, {-0.4F, 2.7F, 2}},
    {{0.8F, 4.9F, 11.4F}, {-2.2F, 2.9F, 4.5F}},
    {{4.4F, 4.6F, 7.6F}, {-0.8F, 2.9F, 3}},
    {{8.2F, 4.2F, 4.2F}, {1.6F, 2.8F, -1.8F}},
    {{3.2F, 5.6F, -3.4F}, {8, 4.4F, -10.2F}},
    {{5.6F, 5.6F, -3.6F}, {5.2F, 3.3F, -9.4F}},
    {{-4.6F, 4.4F, -10.2F}, {1.2F, 2.4F, -4.4F}},
    {{0.6F, 4.6F, -3.4F}, {-4.6F, 3, 0.8F}},
    {{-0.6F, 6.2F, 1.6F}, {-6.4F, 4.6F, 0.8F}},
    {{-10.6F, 7.8F, 5.6F}, {-4, 4, -1.4F}},
    {{-7.6F, 5.6F, 11.4F}, {-3.6F, 3.2F, 4}},
    {{-0.6F, 5.4F, 13}, {-2, 2.9F, 4}},
}};

}  // namespace gallery::cavern
