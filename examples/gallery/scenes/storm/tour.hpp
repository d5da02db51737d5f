#pragma once

// What happens in each lap: where the camera and the figure go, the hour, and the weather.

#include <array>
#include <string_view>

#include "frame/camera.hpp"
#include "scenes/storm/art/figure.hpp"

namespace gallery::storm {

inline constexpr double tour_seconds = 180;

/// A change of the weather.
struct Cue {
    double time;
    std::string_view preset;
    float fade;
};

inline constexpr auto cues = std::to_array<Cue>({
    {10, "broken-clouds", 14},
    {32, "mist", 9},
    {43, "fog", 7},
    {53, "light-rain", 8},
    {68, "moderate-rain", 10},
    {88, "heavy-rain", 10},
    {112, "thunderstorm", 8},
    {146, "broken-clouds", 10},
    {160, "few-clouds", 12},
});

/// From 12 at the start, and 24 more with each lap.
double tour_hour(double time);
Pose tour_pose(double time);

struct Stroll {
    rr::Transform place;
    Figure::Gait gait;
};

Stroll stroll_at(double time);
/// When she is deepest in the lagoon, and when she is last in the rain.
inline constexpr std::array<double, 2> drenchings{86.5, 124};

}  // namespace gallery::storm
