#include "kit/render/light_picker.hpp"

#include <algorithm>
#include <memory>

#include <retroraster/fail.hpp>

#include "kit/vectors.hpp"

namespace rr {
namespace {

/// Less light than this changes no level of a colour.
constexpr float faintest_light = 1.0F / 255;

void check_light(const Light& light, std::size_t index) {
    if (!is_finite(light.position) || !is_finite(light.direction)) {
        fail("Scene::lights[{}] has a position or direction that is not finite", index);
    }
    if (!(light.intensity >= 0 && light.intensity <= 1e9F)) {
        fail("Scene::lights[{}].intensity is {}, but must be from 0 to 1e9", index, light.intensity);
    }
    if (light.kind != Light::Kind::point && light.direction == glm::vec3(0)) {
        fail("Scene::lights[{}].direction is zero; give the way that it shines", index);
    }
    if (light.kind != Light::Kind::directional && !(light.half_distance >= 1e-9F)) {
        fail("Scene::lights[{}].half_distance is {}, but must be above 0", index, light.half_distance);
    }
    if (light.kind == Light::Kind::spot && !(light.cone >= 0.1F && light.cone <= 90)) {
        fail("Scene::lights[{}].cone is {}, but must be from 0.1 to 90 degrees", index, light.cone);
    }
}

/// The most that any point of the box can get.
float greatest_strength(const Light& light, const Bounds& bounds) {
    const float peak = light.intensity * std::max({light.color.r, light.color.g, light.color.b}) / 255;
    if (light.kind == Light::Kind::directional) {
        return peak;
    }
    const glm::vec3 gap =
        (glm::clamp(light.position, bounds.low, bounds.high) - light.position) / light.half_distance;
    return peak / (1 + glm::dot(gap, gap));
}

}  // namespace

void LightPicker::start(std::span<const Light> lights) {
    lights_.clear();
    any_local_ = false;
    for (std::size_t index = 0; index < lights.size(); ++index) {
        check_light(lights[index], index);
    }
    for (const bool local : {false, true}) {
        for (Light light : lights) {
            if ((light.kind != Light::Kind::directional) == local &&
                greatest_strength(light, {light.position, light.position}) >= faintest_light) {
                light.direction = unit_or(light.direction, {0, -1, 0});
                lights_.push_back(light);
                any_local_ = local;
            }
        }
    }
}

std::span<const Light> LightPicker::reaching(const Bounds& bounds, Arena& arena) {
    constexpr std::size_t most = max_lights_per_surface;
    if (!any_local_ && lights_.size() <= most) {
        return lights_;
    }
    candidates_.clear();
    for (std::size_t index = 0; index < lights_.size(); ++index) {
        const float strength = greatest_strength(lights_[index], bounds);
        if (strength >= faintest_light) {
            candidates_.push_back({strength, index});
        }
    }
    if (candidates_.size() > most) {
        std::ranges::nth_element(candidates_, candidates_.begin() + most, [](Candidate a, Candidate b) {
            return a.strength != b.strength ? a.strength > b.strength : a.index < b.index;
        });
        candidates_.resize(most);
        std::ranges::sort(candidates_, {}, &Candidate::index);
    }
    if (candidates_.size() == lights_.size()) {
        return lights_;
    }
    auto* const chosen = arena.take<Light>(candidates_.size());
    for (std::size_t place = 0; place < candidates_.size(); ++place) {
        std::construct_at(chosen + place, lights_[candidates_[place].index]);
    }
    return {chosen, candidates_.size()};
}

}  // namespace rr
