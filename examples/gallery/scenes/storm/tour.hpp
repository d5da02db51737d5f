#pragma once

// What happens in each lap: where the camera and the figure go, the hour, and the weather.

#include <array>
#include <string_view>

#include "frame/camera.hpp"
#include "scenes/storm/art/figure.hpp"

namespace gallery::storm {

inline constexpr double tour_seconds = 240;

/// A change of the weather.
struct Cue {
    double time;
    std::string_view preset;
    float fade;
};

inline constexpr auto cues = std::to_array<Cue>({
    {10, "broken-clouds", 16},
    {38, "light-rain", 15},
    {55, "moderate-rain", 12},
    {70, "heavy-rain", 10},
    {114, "thunderstorm", 9},
    {179, "light-rain", 7},
    {186, "fog", 12},
    {210, "mist", 9},
    {222, "few-clouds", 12},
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
inline constexpr std::array<double, 2> drenchings{36, 122};

}  // namespace gallery::storm
