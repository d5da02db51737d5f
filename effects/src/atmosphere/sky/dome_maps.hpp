#pragma once

// What is painted on the sky. All of it is made from a seed.

#include <cstdint>
#include <vector>

#include <retroraster/kit/space.hpp>

#include "atmosphere/common/grids.hpp"
#include "atmosphere/common/moment.hpp"

namespace rr::fx::atmos {

struct Star {
    glm::vec3 direction;
    glm::vec3 color;  ///< The brightest are about 1.
};

struct DomeMaps {
    /// The thickness of the cirrus overhead, and the same blurred for where it is far.
    ByteMap streaks, far_streaks;
    /// The thickness of the cirrus round the horizon, from the bottom up.
    ByteMap banks;
    /// The near side's brightness, with the disc touching the edges.
    ByteMap moon;
    /// Round the galaxy, by the sine of the latitude from -1/2 to 1/2.
    ByteMap milky_way;
    /// In the galaxy's frame, whose pole is y.
    std::vector<Star> stars;

    DomeMaps(const Workers& workers, std::uint32_t seed);
};

}  // namespace rr::fx::atmos
