#pragma once

// What the atmosphere is told about the land.

#include <retroraster/atmosphere/atmosphere.hpp>

#include "scenes/peaks/world/landscape.hpp"

namespace gallery::peaks {

/// Gives it the height field, and a fog map that is painted from that.
void survey(const Landscape& landscape, rr::fx::Atmosphere& atmosphere);

/// A sea of cloud with a clear lane along z = 0, which lets the low sun into the valley. The wind blows along
/// the lane, so that it stays there.
void spread_cloud_sea(rr::fx::Atmosphere& atmosphere);

}  // namespace gallery::peaks
