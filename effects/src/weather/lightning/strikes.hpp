#pragma once

// What follows from a strike's number and seed alone.

#include <array>
#include <cstdint>

#include <retroraster/weather/lightning.hpp>

namespace rr::fx::weather {

/// The number of the last strike to fall by that value of Weather::strikes. They count from 1.
std::int64_t last_strike_by(double strikes, std::uint32_t seed);
/// The value at which one falls: a little past its number, so that they do not tick like a clock.
double strike_threshold(std::int64_t number, std::uint32_t seed);
/// Without its time, distance and delay.
Strike numbered_strike(std::int64_t number, const LightningDescription& description, glm::vec3 listener);

struct ReturnStroke {
    float start = 0;  ///< Seconds after the strike's time.
    float peak = 0;   ///< 0 if there is no such stroke.
};

using ReturnStrokes = std::array<ReturnStroke, 3>;
ReturnStrokes strokes_of(const Strike& strike);

/// Seconds after its time by which every strike is dark.
inline constexpr float longest_strike = 1.1F;
/// Once the stroke has begun, it never rises.
float stroke_light(const ReturnStroke& stroke, float strike_age);

}  // namespace rr::fx::weather
