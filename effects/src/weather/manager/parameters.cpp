#include "weather/manager/parameters.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include <retroraster/checks.hpp>
#include <retroraster/fail.hpp>
#include <retroraster/kit/math.hpp>

namespace rr::fx {
namespace {

using P = WeatherParameters;

/// Saved state holds them in this order, so a new one goes at the end.
constexpr auto parameter_table = std::to_array<WeatherParameterInfo>({
    {"cloud_cover", &P::cloud_cover, 0, 1},
    {"cloud_kind", &P::cloud_kind, 0, 1},
    {"cloud_bottom", &P::cloud_bottom, 0, 10000},
    {"cloud_thickness", &P::cloud_thickness, 100, 10000},
    {"cloud_gloom", &P::cloud_gloom, 0, 1},
    {"cirrus", &P::cirrus, 0, 1},
    {"turbidity", &P::turbidity, 0, 1},
    {"humidity", &P::humidity, 0, 1},
    {"haze", &P::haze, 0, 100},
    {"fog_density", &P::fog_density, 0, 1},
    {"fog_top", &P::fog_top, -10000, 10000},
    {"fog_falloff", &P::fog_falloff, 1, 10000},
    {"rain", &P::rain, 0, 1},
    {"lightning", &P::lightning, 0, 60},
    {"wind_speed", &P::wind_speed, 0, 60},
    {"wind_from", &P::wind_from, 0, 360},
    {"gustiness", &P::gustiness, 0, 1},
});
static_assert(parameter_table.size() * sizeof(float) == sizeof(WeatherParameters));

constexpr float radians_per_degree = std::numbers::pi_v<float> / 180;

/// Keeps near the lesser of the two for most of the way.
float blend_reluctantly(float from, float to, float amount) {
    const float towards_greater = to > from ? amount : 1 - amount;
    return math::lerp(std::min(from, to), std::max(from, to),
                      towards_greater * towards_greater * towards_greater);
}

}  // namespace

void weather::check(const WeatherParameters& parameters) {
    for (const WeatherParameterInfo& info : parameter_table) {
        require_within(info.name, parameters.*info.member, info.least, info.most);
    }
}

void weather::check(const Weather& weather) {
    try {
        check(weather.parameters);
    } catch (const Error& error) {
        fail("Weather::parameters.{}", error.what());
    }
    require_within("Weather::seconds", weather.seconds, -1e10, 1e10);
    require_finite("Weather::hour", weather.hour);
    require_finite("Weather::wind", weather.wind);
    require_within("Weather::wetness", weather.wetness, 0, 1);
    require_within("Weather::puddles", weather.puddles, 0, 1);
    require_within("Weather::strikes", weather.strikes, 0, 1e10);
}

glm::vec3 weather::downwind(float degrees_from) {
    const float bearing = degrees_from * radians_per_degree;
    return {-math::sin(bearing), 0, math::cos(bearing)};
}

std::span<const WeatherParameterInfo> weather_parameters() {
    return parameter_table;
}

WeatherParameters blend(const WeatherParameters& from, const WeatherParameters& to, float amount) {
    if (!(amount > 0) || from == to) {
        return from;
    }
    if (amount >= 1) {
        return to;
    }
    WeatherParameters result;
    for (const WeatherParameterInfo& info : parameter_table) {
        result.*info.member = math::lerp(from.*info.member, to.*info.member, amount);
    }
    result.rain = blend_reluctantly(from.rain, to.rain, amount);
    result.lightning = blend_reluctantly(from.lightning, to.lightning, amount);
    // The first of any fog already hides the distance, so it too comes slowly.
    result.fog_density = blend_reluctantly(from.fog_density, to.fog_density, amount);

    if (from.wind_from != to.wind_from) {
        const glm::vec3 wind = weather::downwind(from.wind_from) * (from.wind_speed * (1 - amount)) +
                               weather::downwind(to.wind_from) * (to.wind_speed * amount);
        result.wind_speed = std::sqrt(wind.x * wind.x + wind.z * wind.z);
        result.wind_from = 180 + math::atan2(wind.x, -wind.z) / radians_per_degree;
    }
    // Rounding may have left a range by a bit.
    for (const WeatherParameterInfo& info : parameter_table) {
        result.*info.member = std::clamp(result.*info.member, info.least, info.most);
    }
    return result;
}

Conditions conditions_of(const Weather& weather, const Almanac& almanac) {
    const WeatherParameters& now = weather.parameters;
    return {
        .heavens = heavens_at(weather.hour, almanac),
        .air = {.turbidity = now.turbidity, .humidity = now.humidity, .haze = now.haze},
        .cirrus = {.overhead = now.cirrus, .horizon = now.cirrus},
        .clouds = {.cover = now.cloud_cover,
                   .bottom = now.cloud_bottom,
                   .thickness = now.cloud_thickness,
                   .kind = now.cloud_kind,
                   .gloom = now.cloud_gloom},
        .fog = {.density = now.fog_density, .top = now.fog_top, .falloff = now.fog_falloff},
        // Without its gusts, which do not reach the clouds.
        .wind = weather::downwind(now.wind_from) * now.wind_speed,
    };
}

}  // namespace rr::fx
