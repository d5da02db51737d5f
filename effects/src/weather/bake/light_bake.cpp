#include <retroraster/weather/light_bake.hpp>

#include "kit/vectors.hpp"
#include "weather/bake/baked_cube.hpp"

namespace rr::fx {

struct LightBake::Body {
    std::vector<weather::BakedCube> cubes;
};

LightBake::LightBake(const RayTracer& world, const LightBakeDescription& description) {
    constexpr int side = 64;
    auto body = std::make_shared<Body>();
    for (const glm::vec3 position : description.cube_maps) {
        std::vector<Ray> rays;
        const auto place = [](int texel) { return (static_cast<float>(texel % side) + 0.5F) * 2 / side - 1; };
        for (int texel = 0; texel < 6 * side * side; ++texel) {
            rays.push_back({position, glm::normalize(weather::cube_direction(
                                          texel / (side * side), place(texel), place(texel / side)))});
        }
        body->cubes.push_back({position, side, std::vector<RayHit>(rays.size())});
        world.trace(rays, Bounds::infinity, body->cubes.back().texels);
    }
    body_ = std::move(body);
}

std::span<const weather::BakedCube> weather::cubes_of(const LightBake& bake) {
    return bake ? std::span(bake.body()->cubes) : std::span<const BakedCube>{};
}

}  // namespace rr::fx
