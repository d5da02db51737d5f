#pragma once

#include <retroraster/core/image.hpp>
#include <retroraster/kit/space.hpp>

namespace rr::fx {

/// The shape of the land, for its shadow on itself, on fog and on cloud.
struct HeightField {
    /// Metres above sea level, with north at the top. The outer pixels' centres lie on the edges of `extent`.
    ImageView<const float> heights{};
    glm::vec2 center{0, 0};        ///< x and z.
    glm::vec2 extent{4000, 4000};  ///< Metres from side to side.
};

}  // namespace rr::fx
