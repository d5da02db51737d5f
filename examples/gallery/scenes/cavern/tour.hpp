#pragma once

#include <array>

#include "frame/camera.hpp"

namespace gallery::cavern {

/// One lap of the robot's script: from the ledge, beside the bridge to the door, back over the stepping
/// stones, and up to the crystal.
inline constexpr std::array<Waypoint, 12> waypoints{{
    {{3.6F, 6.3F, 12.4F}, {0.35F, 2.75F, 0}},
    {{0.8F, 4.9F, 11.4F}, {-2.2F, 2.9F, 4.5F}},
    {{5.6F, 5.6F, 9.2F}, {-0.4F, 2.5F, 2.2F}},
    {{7.4F, 6, 5.6F}, {2, 2.7F, -1.8F}},
    {{8.2F, 6.2F, -0.8F}, {7.4F, 4, -9.6F}},
    {{1.2F, 6, -3.6F}, {6.6F, 4, -9.8F}},
    {{-3.6F, 5.2F, -11.4F}, {0.4F, 2.1F, -4}},
    {{-1.2F, 5.2F, -6.4F}, {-4.2F, 3.2F, 0.8F}},
    {{-0.4F, 6.8F, 3.4F}, {-6.4F, 4.4F, 0.4F}},
    {{-8.6F, 8.2F, 6.6F}, {-4.4F, 4.4F, -1.4F}},
    {{-7.2F, 6.4F, 11.6F}, {-3.6F, 3.2F, 3}},
    {{-0.8F, 6.4F, 13.2F}, {-1.4F, 2.9F, 3}},
}};

}  // namespace gallery::cavern
