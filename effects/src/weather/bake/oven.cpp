#include "weather/bake/oven.hpp"

#include <retroraster/kit/math.hpp>

#include "kit/vectors.hpp"

namespace rr::fx::weather {
namespace {

glm::vec3 held_up_to(glm::vec3 color, float most) {
    return {math::saturate(color.x, most), math::saturate(color.y, most), math::saturate(color.z, most)};
}

}  // namespace

void Oven::trace(std::span<const Ray> rays, float reach, std::span<RayHit> hits) const {
    constexpr float most = 1e8F;
    world.trace(rays, reach, hits.first(rays.size()));
    for (std::size_t i = 0; i < rays.size(); ++i) {
        RayHit& hit = hits[i];
        if (hit.distance >= 0 && hit.distance <= std::min(reach, most)) {
            hit.normal = unit_or(hit.normal, -rays[i].direction);
            hit.albedo = held_up_to(hit.albedo, 1);
            hit.emission = held_up_to(hit.emission, most);
            hit.roughness = math::saturate(hit.roughness);
        } else {
            hit = {};
        }
    }
}

void Oven::look(glm::vec3 from, std::span<const glm::vec3> directions, float reach,
                std::span<RayHit> hits) const {
    std::array<Ray, most_directions> rays;
    std::ranges::transform(directions, rays.begin(),
                           [&](glm::vec3 direction) { return Ray{from, direction}; });
    trace(std::span(rays).first(directions.size()), reach, hits);
}

std::vector<glm::vec3> even_directions(std::size_t count) {
    constexpr float golden_angle = 2.3999632F;
    std::vector<glm::vec3> directions;
    for (std::size_t i = 0; i < count; ++i) {
        const float rise = 1 - static_cast<float>(2 * i + 1) / static_cast<float>(count);
        const float level = std::sqrt(1 - rise * rise);
        const float angle = golden_angle * static_cast<float>(i);
        directions.emplace_back(level * math::cos(angle), rise, level * math::sin(angle));
    }
    return directions;
}

}  // namespace rr::fx::weather
