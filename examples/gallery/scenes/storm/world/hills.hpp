#pragma once

// The headland, the hills behind the village, and an islet.

#include "scenes/storm/art/stuff.hpp"

namespace gallery::storm {

/// Metres above the sea of the land or the sea bed anywhere, hills included.
float land_height(vec2 place);

Thing shape_hills();

}  // namespace gallery::storm
