#pragma once

#include <retroraster/kit/camera.hpp>
#include <retroraster/weather/weather.hpp>

namespace gallery::storm {

/// What a film crew would set, on top of the automatic exposure.
struct Lighting {
    float stops = 0;
    float fill = 0;   ///< Daylight that has bounced more than once, which the probes lack; from 0 to 1.
    float lit = 0;    ///< How far the village's lights are on, from 0 to 1.
    float lamps = 0;  ///< Multiplies their light.
};

/// `sun_height` is the sine of its elevation.
Lighting lighting_for(const rr::fx::WeatherParameters& weather, float sun_height, const rr::View& view);

}  // namespace gallery::storm
