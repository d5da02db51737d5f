#pragma once

#include <array>
#include <cstdint>

#include "classic/sky/cloud_painter.hpp"

namespace rr::fx::air {

/// Both kinds of sheet are this many times as wide as tall.
inline constexpr float sheet_aspect = 4;

/// Strips that repeat along the horizon, the nearest and lowest first.
std::array<CloudSheet, 3> paint_cloud_strips(std::uint32_t seed);

/// A single cloud is a heap with a curled tail, and plain streamers before it.
struct CloudCards {
    std::array<CloudSheet, 4> heaps;
    std::array<CloudSheet, 2> streamers;
};
CloudCards paint_cloud_cards(std::uint32_t seed);

}  // namespace rr::fx::air
