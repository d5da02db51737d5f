#pragma once

#include <array>

#include "frame/camera.hpp"

namespace gallery::courtyard {

/// Round the fountain, from one gap between the columns to the next; then down a cloister walk, up to the
/// roofs and back.
inline constexpr std::array<Waypoint, 18> waypoints{{
    {{2.3F, 1.35F, 6.35F}, {0.3F, 2, -0.1F}},
    {{2.55F, 1.15F, 5.7F}, {0.2F, 2.05F, -0.1F}},
    {{6, 1.2F, 2.5F}, {0, 1.95F, 0}},
    {{6, 1.6F, -2.5F}, {0, 1.9F, 0}},
    {{2.2F, 1.2F, -5.3F}, {0, 2.2F, 0}},
    {{-2.2F, 1.1F, -5.3F}, {0, 2.2F, 0}},
    {{-6.4F, 1.4F, -3.5F}, {0, 1.9F, 0.3F}},
    {{-8.8F, 1.4F, -3.6F}, {-6, 1.8F, 2}},
    {{-9, 1.4F, -1}, {-7.5F, 1.8F, 4}},
    {{-8.9F, 1.3F, 1.15F}, {-3, 1.8F, 0.7F}},
    {{-7.3F, 1.35F, 1.3F}, {0, 1.9F, 0.3F}},
    {{-5.8F, 1.5F, 2.5F}, {0, 2, 0}},
    {{-3.2F, 2.6F, 5.9F}, {0, 2.3F, -0.5F}},
    {{-0.4F, 4.6F, 6.3F}, {0, 2.1F, -1}},
    {{2.7F, 4.3F, 6.2F}, {-0.2F, 2.4F, -0.8F}},
    {{0.6F, 2.8F, 6.3F}, {0, 2.4F, -1}},
    {{-2.4F, 1.5F, 5.7F}, {-0.2F, 2.1F, 0}},
    {{1.2F, 1.4F, 6.2F}, {0.2F, 2, 0}},
}};
inline constexpr double seconds_per_waypoint = 5;

}  // namespace gallery::courtyard
