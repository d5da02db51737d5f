#pragma once

// The lie of the land. The road runs west, along -x, from a porch at the origin down to the lagoon.

#include <retroraster/weather/ground.hpp>

#include "scenes/storm/art/stuff.hpp"

namespace gallery::storm {

/// The z of the road's middle.
float road_at(float x);
/// Metres east of the water's edge.
float inland(vec2 place);
/// Round the village, and under the sea: 2 m deep at the jetty's end, and 25 m from 300 m out.
float ground_height(vec2 place);

inline vec3 on_ground(vec2 place, float above = 0) {
    return raised(place, ground_height(place) + above);
}

/// Whether wild plants would grow there, from 0 to 1.
float verdure(vec2 place);

/// In pieces, so that those out of view cost nothing.
Thing shape_ground();
/// The road's decals and puddles.
rr::fx::Ground dress_ground();

}  // namespace gallery::storm
