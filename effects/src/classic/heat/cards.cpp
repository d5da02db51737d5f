#include "classic/heat/cards.hpp"

#include <cmath>

#include "common/cycles.hpp"

namespace rr::fx::heat {

Life life_of(double lives, std::uint32_t seed, int index, int count) {
    Random origin(seed);
    const double own = lives + origin.unit() - static_cast<double>(index) / count;
    const double number = std::fmod(std::floor(own), 1 << 24);
    Life life{.age = phase_of(own, 1), .place = {}, .random = Random(seed, index, static_cast<int>(number))};

    // Steps by the inverse powers of the plastic number keep any run of births apart, where chance would
    // leave clumps and holes. A little chance hides their lattice.
    const double birth = number * count + index;
    const float stray = 0.3F / std::sqrt(static_cast<float>(count));
    const auto along = [&](double step) {
        return phase_of(birth * step + origin.unit() + life.random.between(-stray, stray), 1) - 0.5F;
    };
    life.place = {along(0.7548776662466927), along(0.5698402909980532)};
    return life;
}

gx::Vec2 disc_coordinate(glm::vec2 corner) {
    return {0.5F + corner.x / 2, 0.5F - corner.y / 2};
}

glm::mat4 space_at(glm::vec3 origin, glm::vec3 x, glm::vec3 y, glm::vec3 z) {
    return {glm::vec4(x, 0), glm::vec4(y, 0), glm::vec4(z, 0), glm::vec4(origin, 1)};
}

}  // namespace rr::fx::heat
