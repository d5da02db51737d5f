#pragma once

#include <array>

#include "frame/camera.hpp"

namespace gallery::peaks {

inline constexpr double tour_seconds = 120;

/// A yaw of 90 faces the sunrise.
inline constexpr auto flight = std::to_array<TimedWaypoint>({
    {0, {0, 858, 110}, 114, -3},  // Three ranks, with the beacon on the nearest.
    {7, {95, 866, 165}, 120, -2},
    {14, {150, 872, 300}, 140, -2},  // Past the beacon.
    {21, {80, 840, 480}, 205, -3},
    {29, {-170, 800, 540}, 262, -3},  // Over the cloud, with the sun behind.
    {37, {-560, 770, 560}, 290, -5},
    {44, {-930, 680, 470}, 325, -12},  // Into it.
    {51, {-1180, 440, 230}, 20, -20},
    {57, {-1200, 215, 35}, 75, -18},
    {63, {-1110, 126, 4}, 90, -4},  // The head of the path.
    {70, {-1020, 114, -2}, 90, 2},
    {77, {-940, 108.5F, -6}, 92, 3},  // The gate.
    {85, {-860, 105, 0}, 102, 4},     // The shrine.
    {92, {-785, 108, 0}, 100, 8},
    {99, {-700, 140, -4}, 96, 8},  // Through the beam.
    {106, {-520, 360, 0}, 95, 16},
    {113, {-230, 720, 40}, 104, 4},  // Out of the cloud.
});

}  // namespace gallery::peaks
