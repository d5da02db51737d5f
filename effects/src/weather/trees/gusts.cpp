// Gusts are patterns that slide over the land. One that slid with the wind itself would race whenever the
// wind changed, the more so the later and the farther from the origin. So there is a fixed pattern for each
// of a few bearings and speeds, and the wind fades between those nearest to it.

#include <algorithm>
#include <cmath>

#include <glm/geometric.hpp>

#include <retroraster/checks.hpp>
#include <retroraster/kit/math.hpp>
#include <retroraster/kit/noise.hpp>
#include <retroraster/weather/tree.hpp>

#include "common/cycles.hpp"
#include "weather/manager/parameters.hpp"

namespace rr::fx {
namespace {

constexpr int gust_bearings = 12;
/// Metres a second. Each faster pattern has twice the speed of the last.
constexpr float slowest_front = 4;
constexpr float fastest_front = 32;
constexpr double gust_seconds = 3.5;
constexpr double front_width = 60;  // Metres.
constexpr int gusts_to_a_cycle = 256;

/// The surge and the veer of one pattern, each within 1 of 0.
glm::vec2 gust_pattern(int bearing, int octave, double seconds, glm::dvec3 position) {
    const glm::dvec3 along(weather::downwind(static_cast<float>(bearing) * 360 / gust_bearings));
    const double delay = glm::dot(position, along) / (double{slowest_front} * (1 << octave));
    const float when = gusts_to_a_cycle * phase_of(seconds - delay, gust_seconds * gusts_to_a_cycle);
    const float across = gusts_to_a_cycle * phase_of(position.x * along.z - position.z * along.x,
                                                     front_width * gusts_to_a_cycle);
    const Noise noise{.seed = static_cast<std::uint32_t>(octave * gust_bearings + bearing),
                      .period = {gusts_to_a_cycle, gusts_to_a_cycle}};
    return {noise.smooth(when, across + 0.37F), noise.smooth(when + 0.5F, across + 100.61F)};
}

/// Of the step at or below `value` (0) or the one above (1).
float share_of_step(float value, int step) {
    return math::smoothstep(static_cast<float>(1 - step), static_cast<float>(step), math::fract(value));
}

}  // namespace

glm::vec3 wind_at(const Weather& weather, glm::vec3 position) {
    const WeatherParameters& now = weather.parameters;
    require_within("wind_speed", now.wind_speed, 0, 60);
    require_within("wind_from", now.wind_from, 0, 360);
    require_within("gustiness", now.gustiness, 0, 1);
    require_finite("Weather::seconds", weather.seconds);
    require_finite("position", position);

    const float bearing = now.wind_from * gust_bearings / 360;
    const float octave = math::log2(std::clamp(now.wind_speed, slowest_front, fastest_front) / slowest_front);
    glm::vec2 gust(0);
    float power = 0;
    for (int corner = 0; corner < 4; ++corner) {
        const float share = share_of_step(bearing, corner % 2) * share_of_step(octave, corner / 2);
        gust += share * gust_pattern((static_cast<int>(bearing) + corner % 2) % gust_bearings,
                                     static_cast<int>(octave) + corner / 2, weather.seconds, position);
        power += share * share;
    }
    // A mix of patterns is as strong as one alone. The strongest gusts are eased to the gustiness.
    gust *= 3.2F / std::sqrt(power);
    gust *= now.gustiness / glm::sqrt(1.0F + gust * gust);
    return weather::downwind(now.wind_from + 25 * gust.y) * (now.wind_speed * (1 + gust.x));
}

}  // namespace rr::fx
