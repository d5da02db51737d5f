#include <cmath>
#include <numbers>

#include <glm/geometric.hpp>

#include <retroraster/atmosphere/sky.hpp>
#include <retroraster/checks.hpp>
#include <retroraster/fail.hpp>
#include <retroraster/kit/math.hpp>

#include "atmosphere/sky/clear_sky.hpp"
#include "common/cycles.hpp"

namespace rr::fx {
namespace {

constexpr float whole_circle = 2 * std::numbers::pi_v<float>;

void require_direction(std::string_view field, glm::vec3 direction) {
    require_finite(field, direction);
    if (glm::dot(direction, direction) < 1e-30F) {
        fail("{} has no length, but must point towards it", field);
    }
}

/// In the stars' own frame: y is the north pole, and z is where the sun stands at the March equinox.
glm::vec3 on_ecliptic(float longitude) {
    constexpr float tilt = 0.4091F;
    return turn(tilt, {0, 0, 1}) * glm::vec3(math::sin(longitude), 0, math::cos(longitude));
}

}  // namespace

Heavens heavens_at(double hour, const Almanac& almanac) {
    require_finite("hour", hour);
    require_within("almanac.latitude", almanac.latitude, -90, 90);
    require_within("almanac.day_of_year", almanac.day_of_year, 0, 366);
    require_within("almanac.moon_age", almanac.moon_age, 0, 1);

    constexpr float march_equinox = 78.5F;
    const float longitude = (almanac.day_of_year - march_equinox) / 365.25F * whole_circle;
    const glm::vec3 sun = on_ecliptic(longitude);
    // The sky turns westwards about the pole, and at noon has the sun due south.
    const float spin = math::atan2(sun.x, sun.z) + phase_of(hour - 12, 24) * whole_circle;
    const glm::quat star_turn = turn((almanac.latitude - 90) / 360 * whole_circle, {1, 0, 0}) * turn(-spin);
    return {.sun = star_turn * sun,
            .moon = star_turn * on_ecliptic(longitude + almanac.moon_age * whole_circle),
            .star_turn = star_turn};
}

void atmos::check(const Air& air) {
    require_within("air.turbidity", air.turbidity, 0, 1);
    require_within("air.humidity", air.humidity, 0, 1);
    require_within("air.haze", air.haze, 0, 100);
}

void atmos::check(const Heavens& heavens) {
    require_direction("heavens.sun", heavens.sun);
    require_direction("heavens.moon", heavens.moon);
    require_positive("the length of heavens.star_turn", glm::length(heavens.star_turn));
    require_within("heavens.disc_scale", heavens.disc_scale, 0, 10);
    require_within("heavens.star_brightness", heavens.star_brightness, 0, 10);
}

void atmos::check(const Cirrus& cirrus) {
    require_within("cirrus.overhead", cirrus.overhead, 0, 1);
    require_within("cirrus.horizon", cirrus.horizon, 0, 1);
}

}  // namespace rr::fx
