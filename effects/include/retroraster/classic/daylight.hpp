#pragma once

// The colours and light of an hour and a weather, for the sky and for all that lies under it.
//
//     const rr::fx::Daylight day = rr::fx::daylight_at(18.0, 0.25F);
//     scene.lights = {day.light};
//     scene.ambient = day.colors.shade;
//     scene.fog = day.fog;

#include <array>

#include <retroraster/kit/light.hpp>

namespace rr::fx {

struct SkyPalette {
    Rgb8 zenith{};
    Rgb8 sky{};          ///< A little above the haze.
    Rgb8 haze{};         ///< Just above the horizon.
    Rgb8 false_sea{};    ///< Below the horizon, and so the fog's colour too.
    Rgb8 glow{};         ///< Of the sun, and the sky round it.
    Rgb8 cloud{};        ///< A cloud's lit side.
    Rgb8 cloud_shade{};  ///< And its hollows.
    Rgb8 lit{};          ///< What multiplies a toon surface that faces the light.
    Rgb8 shade{};        ///< And one that faces away: the ambient light.
    Rgb8 sea{};
    Rgb8 foam{};
    float darkness = 0;  ///< From 0 by day to 1 by night: how brightly stars and lamps shine.

    bool operator==(const SkyPalette&) const = default;
};

/// From `from` at `amount` 0 to `to` at 1.
SkyPalette blend(const SkyPalette& from, const SkyPalette& to, float amount);

/// Dawn, morning, noon, afternoon, dusk and night.
using DayPalettes = std::array<SkyPalette, 6>;

DayPalettes clear_palettes();
DayPalettes rainy_palettes();

/// The sun rises at 6 and sets at 18:30, and the moon takes the same path by night.
struct DaylightDescription {
    DayPalettes clear = clear_palettes();
    DayPalettes rainy = rainy_palettes();
    /// Degrees from -z towards +x at which the sun stands at noon. It rises on the left of that.
    float noon_bearing = 0;
    float sweep = 180;       ///< Degrees of bearing from sunrise to sunset, up to 360.
    float noon_height = 60;  ///< Degrees above the horizon, from 1 to 90.
    float fog_start = 60;    ///< Metres, in clear weather.
    float fog_end = 700;
    float rain_visibility = 0.35F;  ///< What full rain multiplies both by.
};

struct Daylight {
    SkyPalette colors{};
    glm::vec3 to_sun{0, 1, 0};  ///< Of length 1, and below the horizon by night.
    glm::vec3 to_moon{0, -1, 0};
    float sunshine = 1;  ///< From 0 when the sun is down or behind rain, to 1.
    float rain = 0;      ///< From 0 to 1.
    /// From the sun or the moon, but never low and never jumping. Its colour is `lit` less `shade`.
    Light light{};
    Fog fog{};
};

/// `hour` repeats every 24. Dawn is at 6:20, morning at 8, noon from 10 to 15, afternoon at 16:45, dusk at
/// 18:05, and night from 19:45 to 4:45. `rain` is from 0 to 1. No value jumps as either changes. Throws
/// Error on a value out of range.
Daylight daylight_at(double hour, float rain = 0, const DaylightDescription& description = {});

}  // namespace rr::fx
