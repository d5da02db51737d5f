#pragma once

#include <retroraster/weather/weather.hpp>

namespace rr::fx::weather {

/// Throws Error that names the first member out of its range.
void check(const WeatherParameters& parameters);
void check(const Weather& weather);

/// The way that a wind from that bearing blows, of length 1.
glm::vec3 downwind(float degrees_from);

}  // namespace rr::fx::weather
