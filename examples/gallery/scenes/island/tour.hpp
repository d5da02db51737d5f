#pragma once

// The tour: one day, with a shower in the morning.

#include <array>

#include "frame/camera.hpp"
#include "frame/vectors.hpp"

namespace gallery::island {

inline constexpr std::array<Waypoint, 8> waypoints{{
    {{-1, 7, 21}, {-1, 2.6F, -19}},      // The whole bay.
    {{-2.2F, 2.7F, 16}, {-3, 0, -8}},    // The puffins and the surf.
    {{-2.5F, 4.2F, 1}, {6, 6, -32}},     // The sun passes the tower.
    {{-11.5F, 3.2F, -10}, {4, 7, -39}},  // Sunset.
    {{-4.5F, 4.8F, 2}, {8, 5.4F, -27}},  // The lamps are lit.
    {{-2, 6.5F, 21}, {0, 3, -19}},       // The moon.
    {{0.5F, 3.6F, 14}, {0, 1.8F, -10}},  // Rain.
    {{3, 10, 24}, {-1, 3, -22}},         // It clears.
}};

inline constexpr double leg_seconds = 12;
inline constexpr double tour_seconds = leg_seconds * waypoints.size();

struct Weather {
    float hour;  ///< It may run past 24.
    float rain;
};

/// At each waypoint, and at the first one again.
inline constexpr std::array<Weather, waypoints.size() + 1> forecast{
    {{14, 0}, {14.4F, 0}, {15, 0}, {17.9F, 0}, {21.5F, 0}, {24.5F, 0}, {34, 1}, {36, 0.2F}, {38, 0}}};

/// `progress` is from 0 to under 1.
inline Weather weather_on_tour(float progress) {
    const float legs = progress * waypoints.size();
    const Weather from = forecast[static_cast<std::size_t>(legs)];
    const Weather to = forecast[static_cast<std::size_t>(legs) + 1];
    const float share = math::fract(legs);
    return {math::lerp(from.hour, to.hour, math::lerp(share, math::smoothstep(0, 1, share), 0.7F)),
            math::lerp(from.rain, to.rain, math::smoothstep(0.45F, 0.9F, share))};
}

}  // namespace gallery::island
