#include "weather/wetness/puddles.hpp"

#include <bit>
#include <numbers>

#include <retroraster/kit/random.hpp>

#include "common/cycles.hpp"
#include "kit/vectors.hpp"
#include "weather/wetness/ground_tiles.hpp"

namespace rr::fx::weather {
namespace {

constexpr int wave_ways = 16;
constexpr float wave_way_angle = 2 * std::numbers::pi_v<float> / wave_ways;

WaveTrain wave_train(int way_number, glm::vec3 eye, double seconds, float slope) {
    constexpr double speed = 0.4;  // Metres a second.
    const auto [along, across] = ground_axes(static_cast<float>(way_number % wave_ways) * wave_way_angle);
    const auto place = [&](glm::dvec2 axis, double travel) {
        return phase_of(axis.x * eye.x + axis.y * eye.z - travel, WaterMaps::wave_span) *
               WaterMaps::wave_span;
    };
    return {along, {place(along, speed * seconds), place(across, 0)}, slope};
}

}  // namespace

void Puddles::set(std::span<const Puddle> puddles) {
    hollows.clear();
    for (int axis = 0; axis < 2; ++axis) {
        places[axis].assign(puddles.size() + atmos::widest_vector, 0);
        reaches[axis].assign(puddles.size() + atmos::widest_vector, 0);
    }
    for (const Puddle& puddle : puddles) {
        const auto [along, across] = ground_axes(puddle.turn);
        const glm::vec2 half = puddle.extent / 2.0F;
        for (int axis = 0; axis < 2; ++axis) {
            reaches[axis][hollows.size()] =
                (1 + Hollow::rim) * glm::length(glm::vec2(along[axis], across[axis]) * half);
        }
        Random random(18, std::bit_cast<int>(puddle.center.x), std::bit_cast<int>(puddle.center.z));
        hollows.push_back({.center = puddle.center,
                           .to_circle = {along / half.x, across / half.y},
                           .narrow_radius = std::min(half.x, half.y),
                           .mottle_scale = 15 / std::sqrt(half.x * half.y),
                           .mottle_place = {random.between(0, 128), random.between(0, 128)},
                           .mud = atmos::linear_of(puddle.mud)});
    }
}

void Puddles::update(glm::vec3 new_eye, const Weather& weather, bool ripples) {
    eye = new_eye;
    fill = weather.puddles;
    for (std::size_t i = 0; i < hollows.size(); ++i) {
        places[0][i] = hollows[i].center.x - eye.x;
        places[1][i] = hollows[i].center.z - eye.z;
    }
    rings = ripples ? std::sqrt(weather.parameters.rain) : 0;
    const float speed = glm::length(glm::vec2(weather.wind.x, weather.wind.z));
    const float slope = ripples ? 0.09F * std::clamp((speed - 4) / 11, 0.0F, 1.0F) : 0;
    const float way = math::atan2(-weather.wind.z, weather.wind.x) / wave_way_angle + wave_ways;
    const float share = math::fract(way);
    waves = {wave_train(static_cast<int>(way), eye, weather.seconds, slope * std::sqrt(1 - share)),
             wave_train(static_cast<int>(way) + 1, eye, weather.seconds, slope * std::sqrt(share))};
}

}  // namespace rr::fx::weather
