#pragma once

#include <string_view>

#include <retroraster/weather/climate.hpp>

namespace gallery {

/// The parameter that marks a Scene as a WeatherScene too, and its choice that follows the climate.
inline constexpr std::string_view weather_parameter = "weather";
inline constexpr std::string_view forecast_choice = "forecast";

struct Outlook {
    int hour;  ///< From 0 to 23.
    std::string_view preset;
    rr::fx::WeatherParameters parameters;
};

/// A scene that runs a weather manager.
class WeatherScene {
public:
    virtual ~WeatherScene() = default;

    virtual void set_climate(const rr::fx::Climate& climate) = 0;
    /// For the hour that is `hours` on from the last frame's. It lasts until the climate changes.
    [[nodiscard]] virtual Outlook outlook(int hours) const = 0;
};

}  // namespace gallery
