#include "atmosphere/fog/placed_lamp.hpp"

#include <algorithm>
#include <numbers>

#include <glm/geometric.hpp>

#include <retroraster/checks.hpp>
#include <retroraster/fail.hpp>
#include <retroraster/kit/math.hpp>

namespace rr::fx::atmos {
namespace {

constexpr float point_lamp_cone = 180;

void check_one_lamp(const Lamp& lamp) {
    require_finite("position", lamp.position);
    for (int channel = 0; channel < 3; ++channel) {
        require_not_negative("color", lamp.color[channel]);
    }
    require_within("range", lamp.range, 1e-3, 1e6);
    require_finite("direction", lamp.direction);
    require_within("softness", lamp.softness, 0, 1);
    if (lamp.cone == point_lamp_cone) {
        return;
    }
    if (!(lamp.cone >= 0.5F && lamp.cone <= 90)) {
        fail("cone is {:g}, but must be from 0.5 to 90, or 180 for a point light", lamp.cone);
    }
    if (glm::length(lamp.direction) < 1e-12F) {
        fail("direction is 0, but a spot light must point somewhere");
    }
}

}  // namespace

void check(std::span<const Lamp> lamps) {
    if (lamps.size() > max_lamps) {
        fail("there are {} lamps, but at most {} can shine; leave out the farthest", lamps.size(), max_lamps);
    }
    for (std::size_t i = 0; i < lamps.size(); ++i) {
        try {
            check_one_lamp(lamps[i]);
        } catch (const Error& error) {
            fail("lamps[{}].{}", i, error.what());
        }
    }
}

PlacedLamp::PlacedLamp(const Lamp& lamp, glm::vec3 eye)
    : position(lamp.position - eye),
      color(lamp.color),
      range(lamp.range),
      spot(lamp.cone < point_lamp_cone),
      center(position),
      radius(lamp.range) {
    if (!spot) {
        return;
    }
    axis = glm::normalize(lamp.direction);
    const float angle = lamp.cone * (std::numbers::pi_v<float> / 180);
    edge_cosine = std::max(math::cos(angle), 0.0F);
    edge_sine = math::sin(angle);
    edge_sharpness = 1 / ((1 - edge_cosine) * std::max(lamp.softness, 0.02F));
    // A narrow cone's sphere passes through its tip, and a wide one's is centred in its rim.
    const bool narrow = edge_cosine > edge_sine;
    radius = narrow ? range / (2 * edge_cosine) : range * edge_sine;
    center += axis * (narrow ? radius : range * edge_cosine);
}

}  // namespace rr::fx::atmos
