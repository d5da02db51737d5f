#include "weather/lighting/placed_area.hpp"

#include <glm/geometric.hpp>

#include <retroraster/checks.hpp>
#include <retroraster/fail.hpp>

namespace rr::fx::weather {
namespace {

void check_one_area(const AreaLight& light) {
    constexpr double shortest = 1e-3;
    constexpr double longest = 1e4;
    require_finite("center", light.center);
    require_within("right's length", glm::length(light.right), shortest, longest);
    require_within("up's length", glm::length(light.up), shortest, longest);
    if (glm::length(glm::cross(glm::normalize(light.right), glm::normalize(light.up))) < 0.01F) {
        fail("up lies along right, but must point across it");
    }
    for (int channel = 0; channel < 3; ++channel) {
        require_not_negative("radiance", light.radiance[channel]);
    }
    require_within("range", light.range, shortest, longest);
}

}  // namespace

void check(std::span<const AreaLight> lights) {
    if (lights.size() > max_area_lights) {
        fail("there are {} area lights, but at most {} can shine; leave out the farthest", lights.size(),
             max_area_lights);
    }
    for (std::size_t i = 0; i < lights.size(); ++i) {
        try {
            check_one_area(lights[i]);
        } catch (const Error& error) {
            fail("area_lights[{}].{}", i, error.what());
        }
    }
}

PlacedArea::PlacedArea(const AreaLight& light, glm::vec3 eye)
    : PlacedLamp({.position = light.center, .color = light.radiance, .range = light.range}, eye),
      right(light.right),
      up(light.up),
      along(glm::normalize(right)),
      across(glm::normalize(up - along * glm::dot(up, along))),
      half_size(glm::length(right) + std::abs(glm::dot(up, along)), glm::dot(up, across)) {
    axis = glm::cross(along, across);
    radius += glm::length(half_size);
}

}  // namespace rr::fx::weather
