#pragma once

#include <retroraster/weather/ocean.hpp>

#include "weather/ocean/wave_map.hpp"

namespace rr::fx::weather::ocean {

/// What the waves need to know of a Coast.
struct ShoreMap {
    ShoreMap() = default;
    /// Throws Error that names the field.
    ShoreMap(const Coast& coast, float sea_level);

    Size size;
    glm::vec2 corner{0, 0};
    glm::vec2 pitch{1, 1};
    float shelter = 0;
    /// Metres from the shore, negative on land; the x and z of the way out to sea, which shrinks to nothing
    /// midway between two shores; and the depth. It is empty if there is no coast.
    std::vector<Quartet> cells;
};

}  // namespace rr::fx::weather::ocean
