#include "classic/heat/cards.hpp"

#include <cmath>

#include "classic/common/checks.hpp"

namespace rr::fx::heat {

Life life_of(double lives, std::uint32_t seed, int index) {
    // Steps of the golden ratio spread any number of parts evenly.
    const double own = lives + index * 0.6180339887 + Random(seed).unit();
    const double number = std::floor(own);
    return {phase_of(own - number, 1), Random(seed, index, static_cast<int>(std::fmod(number, 1 << 30)))};
}

gx::Vec2 disc_coordinate(glm::vec2 corner) {
    return {0.5F + corner.x / 2, 0.5F - corner.y / 2};
}

glm::mat4 space_at(glm::vec3 origin, glm::vec3 x, glm::vec3 y, glm::vec3 z) {
    return {glm::vec4(x, 0), glm::vec4(y, 0), glm::vec4(z, 0), glm::vec4(origin, 1)};
}

}  // namespace rr::fx::heat
