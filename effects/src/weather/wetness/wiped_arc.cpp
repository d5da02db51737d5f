#include "weather/wetness/wiped_arc.hpp"

#include <numbers>

#include <retroraster/checks.hpp>
#include <retroraster/fail.hpp>

#include "common/cycles.hpp"
#include "kit/vectors.hpp"

namespace rr::fx {
namespace {

constexpr float wiper_cycle = 2 * std::numbers::pi_v<float>;

/// Since the blade was last at that share of its sweep, going either way.
float seconds_since_wiped(const Wiper& wiper, float share, double seconds) {
    const float outward = math::acos(1 - 2 * share) / wiper_cycle;
    const float now = phase_of(seconds, wiper.period);
    return std::min(math::fract(now - outward), math::fract(now + outward)) * wiper.period;
}

}  // namespace

float blade_angle(const Wiper& wiper, double seconds) {
    weather::check(wiper);
    const float share = (1 - math::cos(wiper_cycle * phase_of(seconds, wiper.period))) / 2;
    return wiper.running ? share * wiper.sweep * radians_per_degree : 0;
}

void weather::check(const Wiper& wiper) {
    require_finite("Wiper::pivot", wiper.pivot);
    require_finite("Wiper::normal", wiper.normal);
    require_finite("Wiper::rest", wiper.rest);
    if (glm::length(glm::cross(unit_or(wiper.normal, {}), unit_or(wiper.rest, {}))) < 0.01F) {
        fail("Wiper::rest and Wiper::normal span no plane; give the rest a direction along the pane");
    }
    require_positive("Wiper::outer", wiper.outer);
    require_within("Wiper::inner", wiper.inner, 0, wiper.outer);
    require_within("Wiper::sweep", wiper.sweep, 1, 180);
    require_positive("Wiper::period", wiper.period);
}

void weather::WipedArc::advance(double seconds, float step, float rain) {
    const float refill = 0.8F * rain;  // A second.
    for (int i = 0; i < std::ssize(cleared); ++i) {
        const float x = 1 - static_cast<float>(i) / steps;
        if (wiper.running) {
            const float share = math::atan2(1 - std::abs(x), x) / (wiper.sweep * radians_per_degree);
            if (share <= 1) {
                cleared[i] = std::max(1 - refill * seconds_since_wiped(wiper, share, seconds), 0.0F);
                continue;
            }
        }
        cleared[i] = std::max(cleared[i] - refill * step, 0.0F);
    }
}

void weather::WipedArc::place(const glm::mat4& to_world, glm::vec3 eye) {
    const glm::mat3 turning(to_world);
    const glm::vec3 sideways = glm::cross(unit_or(wiper.normal, {}), unit_or(wiper.rest, {}));
    pivot = turning * wiper.pivot + (glm::vec3(to_world[3]) - eye);
    along = unit_or(turning * glm::cross(sideways, unit_or(wiper.normal, {})), {1, 0, 0});
    across = unit_or(turning * sideways, {0, 1, 0});
    normal = unit_or(glm::cross(along, across), {0, 0, 1});
}

}  // namespace rr::fx
