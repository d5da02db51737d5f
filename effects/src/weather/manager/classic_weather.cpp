#include <retroraster/weather/classic_weather.hpp>

#include <algorithm>

namespace rr::fx {

Daylight daylight_of(const Weather& weather, const DaylightDescription& description) {
    const WeatherParameters& now = weather.parameters;
    Daylight day = daylight_at(weather.hour, std::max(now.rain, now.cloud_gloom), description);
    day.rain = now.rain;
    // Extinctions add, and fog hides a thing at an optical depth of about 3.
    const float nearer = 1 / (1 + now.fog_density * day.fog.end / 3);
    day.fog.start *= nearer * nearer;
    day.fog.end *= nearer;
    return day;
}

void update(Clouds& clouds, const Weather& weather, const View& view, const Daylight& daylight) {
    CloudsDescription description = clouds.description();
    description.cover = weather.parameters.cloud_cover;
    clouds.set(description);
    clouds.update(weather.seconds, view, weather.wind, daylight);
}

void update(Rain& rain, const Weather& weather, const View& view) {
    rain.set_amount(weather.parameters.rain);
    rain.update(weather.seconds, view, weather.wind);
}

void update(WindLines& lines, const Weather& weather, const View& view) {
    lines.update(weather.seconds, view, weather.wind);
}

}  // namespace rr::fx
