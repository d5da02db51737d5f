#pragma once

#include <array>

#include "frame/camera.hpp"

namespace gallery::peaks {

inline constexpr double tour_seconds = 120;

/// A yaw of 90 faces the sunrise.
inline constexpr auto flight = std::to_array<TimedWaypoint>({
    {0, {0, 872, 760}, 112, -4},  // Three ranks, with the beacon on the nearest.
    {6, {65, 878, 810}, 114, -2},        {12, {112, 886, 905}, 100, -1},  // Past the beacon.
    {18, {70, 868, 1040}, 55, -3},       {24, {-70, 842, 1130}, 18, -3},
    {31, {-370, 850, 1170}, 0, -3},  // Over the cloud, with the sun to the side.
    {38, {-780, 862, 1080}, 350, -4},    {44, {-1080, 835, 800}, 345, -10},  // Into it.
    {51, {-1240, 500, 380}, 15, -14},    {57, {-1230, 235, 75}, 68, -16},
    {63, {-1125, 136.6F, 4.4F}, 90, -3},  // The head of the path.
    {68, {-1050, 116.3F, 3}, 90, 3},     {73, {-990, 112.1F, -5.7F}, 90, 5},
    {78, {-935, 109.5F, -4.1F}, 92, 5},                                        // The gate.
    {83, {-880, 107.6F, -0.4F}, 97, 6},  {88, {-835, 106.1F, 5.3F}, 108, 7},   // The shrine.
    {93, {-785, 113.3F, 4.4F}, 102, 9},  {98, {-720, 138.4F, -1.4F}, 100, 8},  // Through the beam.
    {103, {-610, 250, 25}, 112, 14},     {109, {-420, 560, 260}, 128, 14},     // Up through the cloud.
    {115, {-150, 825, 610}, 116, -1},
});

}  // namespace gallery::peaks
