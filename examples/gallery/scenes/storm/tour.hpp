#pragma once

// What happens in each lap: where the camera and the figure go, the hour, and the weather.

#include <array>
#include <string_view>

#include <retroraster/weather/lightning.hpp>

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
    {45, "light-rain", 11},
    {56, "moderate-rain", 11},
    {70, "heavy-rain", 10},
    {114, "thunderstorm", 9},
    {180.5, "light-rain", 6.5F},
    {187, "fog", 11},
    {210, "mist", 8},
    {223, "few-clouds", 12},
});

/// A strike that the camera waits for, besides the weather's own.
struct StrikeCue {
    double time;
    rr::fx::StrikeCall call;
};

inline constexpr auto strike_cues = std::to_array<StrikeCue>({
    {147, {.place = {-700, 0, -25}, .strength = 1.1F, .seed = 4}},   // At the end of the road.
    {180, {.place = {-1650, 0, 330}, .strength = 1.3F, .seed = 9}},  // Beyond the jetty.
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
