#pragma once

// The weather at one place and time, as renderers and games read it.

#include <span>
#include <string_view>

#include <retroraster/atmosphere/conditions.hpp>

namespace rr::fx {

/// What a preset sets. The keys of a weather file have the same names; weather_parameters() has the ranges.
struct WeatherParameters {
    float cloud_cover = 0.3F;  ///< These five are as in CloudLayer.
    float cloud_kind = 0.5F;
    float cloud_bottom = 1100;
    float cloud_thickness = 2400;
    float cloud_gloom = 0;
    float cirrus = 0.35F;
    float turbidity = 0.1F;  ///< These three are as in Air.
    float humidity = 0.1F;
    float haze = 1;
    float fog_density = 0;  ///< These three are as in FogLayer.
    float fog_top = 10;
    float fog_falloff = 40;
    float rain = 0;          ///< From 0, none, to 1, a downpour.
    float lightning = 0;     ///< Strikes a minute.
    float wind_speed = 3;    ///< Metres a second.
    float wind_from = 250;   ///< Degrees clockwise from north, which is -z.
    float gustiness = 0.2F;  ///< The share of its speed by which the wind varies.

    bool operator==(const WeatherParameters&) const = default;
};

struct WeatherParameterInfo {
    std::string_view name;
    float WeatherParameters::* member;
    float least;
    float most;
};

/// Every member of WeatherParameters, in order.
std::span<const WeatherParameterInfo> weather_parameters();

/// From `from` at `amount` 0 to `to` at 1. Rain and lightning come late and leave early, so that they keep
/// under their clouds, and the wind changes as a vector.
WeatherParameters blend(const WeatherParameters& from, const WeatherParameters& to, float amount);

struct Weather {
    WeatherParameters parameters{};
    double seconds = 0;  ///< The time to animate by.
    double hour = 12;    ///< Since the midnight that began the forecast's first day.
    /// Metres a second, gusts included.
    glm::vec3 wind{0, 0, 0};
    /// From 0 to 1: how wet open ground is, and how full its hollows. Both lag the rain.
    float wetness = 0;
    float puddles = 0;
    /// The sum of `lightning` over the time so far. One strike falls for each whole number that it passes.
    double strikes = 0;
};

/// For Atmosphere::update().
Conditions conditions_of(const Weather& weather, const Almanac& almanac = {});

}  // namespace rr::fx
