// Gusts are patterns that slide over the land. One that slid with the wind itself would race whenever the
// wind changed, the more so the later and the farther from the origin. So there is a fixed pattern for each
// of a few bearings and speeds, and the wind fades between those nearest to it.

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include <glm/geometric.hpp>

#include <retroraster/checks.hpp>
#include <retroraster/kit/math.hpp>
#include <retroraster/weather/tree.hpp>

#include "weather/manager/parameters.hpp"

namespace rr::fx {
namespace {

constexpr int gust_bearings = 12;
/// Metres a second. Each faster pattern has twice the speed of the last.
constexpr float slowest_front = 4;
constexpr float fastest_front = 32;
constexpr float half_root_3 = std::numbers::sqrt3_v<float> / 2;
constexpr std::array<float, gust_bearings> bearing_sines{0, 0.5F,  half_root_3,  1,  half_root_3,  0.5F,
                                                         0, -0.5F, -half_root_3, -1, -half_root_3, -0.5F};

struct GustTrain {
    double seconds;  ///< From one gust to the next.
    double width;    ///< Metres along a front in which it falls one gust behind, so that fronts cross.
    glm::vec2 surge_and_veer;
};

constexpr auto gust_trains = std::to_array<GustTrain>({{19.3, 310, {0.5F, -0.4F}},
                                                       {10.9, -170, {0.6F, 0.5F}},
                                                       {6.1, 130, {0.55F, -0.6F}},
                                                       {3.7, -90, {0.35F, 0.4F}}});

/// The surge and the veer of one pattern.
glm::vec2 gust_pattern(int bearing, int octave, double seconds, glm::dvec3 position) {
    const double east = -double{bearing_sines[bearing]};
    const double south{bearing_sines[(bearing + gust_bearings / 4) % gust_bearings]};
    // Each pattern starts at a time of its own.
    const double when = seconds -
                        (position.x * east + position.z * south) / (double{slowest_front} * (1 << octave)) +
                        1013.0 * (octave * gust_bearings + bearing);
    const double across = position.x * south - position.z * east;
    glm::vec2 sum(0);
    for (const GustTrain& train : gust_trains) {
        const double turns = when * (1 / train.seconds) + across * (1 / train.width);
        const float zigzag = std::abs(static_cast<float>(turns - std::floor(turns)) * 2 - 1);
        sum += train.surge_and_veer * (zigzag * zigzag * (6 - 4 * zigzag) - 1);
    }
    return sum;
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
    const glm::vec2 upper(math::smoothstep(0, 1, math::fract(bearing)),
                          math::smoothstep(0, 1, math::fract(octave)));
    glm::vec2 gust(0);
    float power = 0;
    for (int corner = 0; corner < 4; ++corner) {
        const float share =
            (corner % 2 == 0 ? 1 - upper.x : upper.x) * (corner / 2 == 0 ? 1 - upper.y : upper.y);
        gust += share * gust_pattern((static_cast<int>(bearing) + corner % 2) % gust_bearings,
                                     static_cast<int>(octave) + corner / 2, weather.seconds, position);
        power += share * share;
    }
    // A mix of patterns is as strong as one alone. The strongest gusts are eased to the gustiness.
    gust /= std::sqrt(power);
    gust *= now.gustiness / glm::sqrt(1.0F + gust * gust);
    return weather::downwind(now.wind_from + 25 * gust.y) * (now.wind_speed * (1 + gust.x));
}

}  // namespace rr::fx
