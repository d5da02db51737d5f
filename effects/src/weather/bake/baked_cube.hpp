#pragma once

#include <span>
#include <vector>

#include <retroraster/weather/light_bake.hpp>

namespace rr::fx::weather {

/// What shows all round one place, unlit, so that it can be lit anew for any hour and weather.
struct BakedCube {
    glm::vec3 position{0, 0, 0};
    int side = 0;
    /// Six faces, row after row, as cube_direction() orders them.
    std::vector<RayHit> texels;
};

/// The way through a place on a face, whose edges are at -1 and 1; not of length 1. The faces look along +x,
/// -x, +y, -y, +z and -z.
constexpr glm::vec3 cube_direction(int face, float across, float down) {
    const float sign = face % 2 == 0 ? 1.0F : -1.0F;
    if (face < 2) {
        return {sign, -down, sign * across};
    }
    return face < 4 ? glm::vec3(across, sign, -sign * down) : glm::vec3(-sign * across, -down, sign);
}

/// Empty for a bake that holds nothing.
std::span<const BakedCube> cubes_of(const LightBake& bake);

}  // namespace rr::fx::weather
