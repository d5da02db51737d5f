#include "atmosphere/frame/scene_lamps.hpp"

#include <algorithm>
#include <cmath>

#include "atmosphere/geometry/linear_texture.hpp"
#include "kit/vectors.hpp"

namespace rr::fx::atmos {

void add_scene_lamps(std::span<const Light> lights, std::vector<Lamp>& lamps) {
    for (const Light& light : lights) {
        if (light.kind == Light::Kind::directional) {
            continue;
        }
        const float reach = std::min(light.half_distance, 1e4F);
        lamps.push_back(
            {.position = light.position,
             .color = linear_of(light.color) * std::min(light.intensity * reach * reach / 2, 1e9F),
             .range = std::clamp(10 * reach * std::sqrt(light.intensity), 0.01F, 1e6F),
             .direction = unit_or(light.direction, {0, -1, 0}),
             .cone = light.kind == Light::Kind::spot ? std::max(light.cone, 0.5F) : 180,
             .shadowed = light.shadowed});
    }
}

void hold_against_exposure(std::span<Lamp> scene_lamps, float automatic_exposure) {
    constexpr float at_clear_noon = 2;
    for (Lamp& lamp : scene_lamps) {
        lamp.color *= std::min(at_clear_noon / automatic_exposure, 1.0F);
    }
}

}  // namespace rr::fx::atmos
