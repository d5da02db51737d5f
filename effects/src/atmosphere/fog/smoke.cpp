// Ready media, built from overlapping balls of smoke.

#include <algorithm>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <retroraster/atmosphere/fog_layer.hpp>
#include <retroraster/checks.hpp>
#include <retroraster/kit/math.hpp>
#include <retroraster/kit/random.hpp>

namespace rr::fx {
namespace {

/// `center` and `radius` count cells.
void add_smoke_ball(Medium& medium, glm::vec3 center, float radius, float density) {
    const glm::ivec3 low = glm::max(glm::ivec3(center - radius), 0);
    const glm::ivec3 high = glm::min(glm::ivec3(center + radius), medium.cells - 1);
    for (int z = low.z; z <= high.z; ++z) {
        for (int y = low.y; y <= high.y; ++y) {
            for (int x = low.x; x <= high.x; ++x) {
                const float distance = glm::distance(glm::vec3(x, y, z) + 0.5F, center);
                float& cell = medium.densities[(z * medium.cells.y + y) * medium.cells.x + x];
                cell = std::max(cell, density * math::smoothstep(radius, radius * 0.5F, distance));
            }
        }
    }
}

glm::vec3 smoke_scatter(Random& random) {
    const glm::vec3 point{random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)};
    return point / std::max(glm::length(point), 1.0F);
}

Medium empty_medium(const Bounds& bounds, glm::ivec3 cells) {
    return {.bounds = bounds,
            .cells = cells,
            .densities = std::vector<float>(static_cast<std::size_t>(cells.x) * cells.y * cells.z)};
}

}  // namespace

Medium smoke_puff(glm::vec3 center, float radius, std::uint32_t seed) {
    require_finite("the puff's center", center);
    require_within("the puff's radius", radius, 0.1, 1e4);
    Medium puff = empty_medium({center - radius, center + radius}, {32, 32, 32});
    puff.extinction = 4 / radius;
    puff.flow = {0, 0.1F * radius, 0};
    puff.turbulence = 0.1F * radius;
    Random random(seed);
    add_smoke_ball(puff, glm::vec3(16), 10, 1);
    for (int lump = 0; lump < 36; ++lump) {
        const float size = random.between(3, 7);
        add_smoke_ball(puff, 16.0F + smoke_scatter(random) * (15 - size), size, 1);
    }
    return puff;
}

Medium smoke_plume(glm::vec3 foot, float height, std::uint32_t seed) {
    require_finite("the plume's foot", foot);
    require_within("the plume's height", height, 0.5, 1e4);
    const glm::vec3 half_width{height / 4, 0, height / 4};
    Medium plume =
        empty_medium({foot - half_width, foot + half_width + glm::vec3(0, height, 0)}, {32, 64, 32});
    plume.extinction = 40 / height;
    plume.flow = {0, 0.1F * height, 0};
    plume.turbulence = 0.04F * height;
    Random random(seed);
    constexpr int lumps = 140;
    for (int lump = 0; lump < lumps; ++lump) {
        const float rise = static_cast<float>(lump) / lumps;
        const float size = (3 + 4 * rise) * random.between(0.7F, 1.2F);
        const glm::vec3 center = glm::vec3(16, 2 + 50 * rise, 16) + smoke_scatter(random) * (1 + 7 * rise);
        add_smoke_ball(plume, center, size, math::smoothstep(1.15F, -0.1F, rise));
    }
    return plume;
}

}  // namespace rr::fx
