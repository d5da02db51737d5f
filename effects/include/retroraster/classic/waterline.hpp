#pragma once

#include <cstdint>
#include <vector>

#include <retroraster/kit/space.hpp>

namespace rr::fx {

enum class WaterSide : std::uint8_t {
    outside,  ///< Round an island, a rock or a hull. Of an open line: on the right of someone who walks it.
    inside,   ///< In a pool. Of an open line: on the left.
};

/// Where water meets something else, as seen from above.
struct Waterline {
    /// As (x, z), from 2 to 2,048 of them. A closed line needs 3, and may run either way round.
    std::vector<glm::vec2> points{};
    bool closed = true;
    WaterSide water = WaterSide::outside;

    static Waterline ellipse(glm::vec2 center, glm::vec2 radii, WaterSide water = WaterSide::outside);

    bool operator==(const Waterline&) const = default;
};

}  // namespace rr::fx
