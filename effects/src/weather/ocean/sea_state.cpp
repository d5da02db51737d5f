#include "weather/ocean/sea_state.hpp"

#include <algorithm>
#include <cmath>

#include <glm/geometric.hpp>

#include <retroraster/kit/math.hpp>
#include <retroraster/weather/ocean.hpp>

namespace rr::fx {

float beaufort_of(float wind_speed) {
    return wind_speed > 0 ? math::pow(wind_speed / 0.836F, 2.0F / 3) : 0;
}

namespace weather::ocean {
namespace {

/// The integral of `((1 + length * cos) / 2)^8` round the circle. Sixteen samples are exact for it.
float spread_of(float length) {
    constexpr int samples = 16;
    float sum = 0;
    for (int i = 0; i < samples; ++i) {
        const float share = (1 + length * math::cos(full_turn * static_cast<float>(i) / samples)) / 2;
        const float fourth = share * share * share * share;
        sum += fourth * fourth;
    }
    return sum * full_turn / samples;
}

}  // namespace

SeaState SeaState::of(float wind_speed, glm::vec2 heading, float fetch) {
    constexpr float longest_peak = 120;  // Metres: about half of the longest map.
    constexpr float fully_grown = 17'500;
    const float beaufort = beaufort_of(wind_speed);
    const float scale = std::max(wind_speed * wind_speed / gravity, 1e-6F);
    const float age = std::min(fetch / scale, fully_grown);
    const float deviation = 0.0004F * std::sqrt(age) * scale;
    const float frequency = 22 / math::pow(age, 1.0F / 3);
    const float peak = std::max(frequency * frequency / scale, full_turn / longest_peak);
    const float saturation = std::min(5 * peak * peak * deviation * deviation, 0.022F);
    return {.beaufort = beaufort,
            .heading = heading,
            .peak = peak,
            .vigour = std::sqrt(saturation / spread_of(glm::length(heading))),
            .breaking_point = std::max(2.45F - 0.25F * (beaufort - 3.5F), 1.1F),
            .whiteness = math::smoothstep(3.5F, 4.3F, beaufort),
            .slope_variance = 0.0006F + 0.0007F * wind_speed};
}

}  // namespace weather::ocean
}  // namespace rr::fx
