#pragma once

#include <retroraster/kit/camera.hpp>
#include <retroraster/weather/weather.hpp>

namespace gallery::storm {

/// The dry season in Cuba, when the sun is low enough to light the fronts of the houses. The moon is up all
/// night.
inline constexpr rr::fx::Almanac caribbean_winter{.latitude = 22, .day_of_year = 25, .moon_age = 0.5F};

/// With the sun's hour in place of the clock's. It runs behind, as there, so at noon it still lights the
/// walls that face east.
rr::fx::Weather by_the_sun(rr::fx::Weather weather);

/// The weather's own, with faster clouds and dyed fog: mist is a cool grey-green, and by day rain turns the
/// sky to slate.
rr::fx::Conditions graded_conditions(const rr::fx::Weather& weather);

/// What a film crew would set, on top of the automatic exposure.
struct Lighting {
    float stops = 0;
    float fill = 0;   ///< Daylight that has bounced more than once, which the probes lack; from 0 to 1.
    float lit = 0;    ///< How far the village's lights are on, from 0 to 1.
    float lamps = 0;  ///< Multiplies their light.
};

/// `now` is by_the_sun().
Lighting lighting_for(const rr::fx::Weather& now, const rr::View& view);

}  // namespace gallery::storm
