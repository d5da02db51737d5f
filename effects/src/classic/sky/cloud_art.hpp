#pragma once

#include <array>
#include <cstdint>

#include "classic/sky/cloud_painter.hpp"

namespace rr::fx::air {

/// Both kinds of sheet are this many times as wide as tall.
inline constexpr float sheet_aspect = 4;

/// Strips that repeat along the horizon, the nearest and lowest first.
std::array<CloudSheet, 3> paint_cloud_strips(std::uint32_t seed);
/// Single clouds.
std::array<CloudSheet, 4> paint_cloud_cards(std::uint32_t seed);

}  // namespace rr::fx::air
