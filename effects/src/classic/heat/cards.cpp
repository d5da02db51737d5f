#include "classic/heat/cards.hpp"

#include <cmath>

#include "classic/common/lives.hpp"
#include "common/cycles.hpp"

namespace rr::fx::heat {

PlacedLife life_of(double lives, std::uint32_t seed, int index, int count) {
    Random origin(seed);
    Life life = life_after(lives + origin.unit() - static_cast<double>(index) / count, seed, index);

    // Steps by the inverse powers of the plastic number keep any run of births apart, where chance would
    // leave clumps and holes. A little chance hides their lattice.
    const double birth = static_cast<double>(life.number) * count + index;
    const float stray = 0.3F / std::sqrt(static_cast<float>(count));
    const auto along = [&](double step) {
        return phase_of(birth * step + origin.unit() + life.random.between(-stray, stray), 1) - 0.5F;
    };
    const glm::vec2 place{along(0.7548776662466927), along(0.5698402909980532)};
    return {life.age, place, life.random};
}

gx::Vec2 disc_coordinate(glm::vec2 corner) {
    return {0.5F + corner.x / 2, 0.5F - corner.y / 2};
}

glm::mat4 space_at(glm::vec3 origin, glm::vec3 x, glm::vec3 y, glm::vec3 z) {
    return {glm::vec4(x, 0), glm::vec4(y, 0), glm::vec4(z, 0), glm::vec4(origin, 1)};
}

}  // namespace rr::fx::heat
