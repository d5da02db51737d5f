#pragma once

#include <retroraster/kit/material.hpp>
#include <retroraster/kit/noise.hpp>

#include "frame/vectors.hpp"

namespace gallery::storm {

/// A surface at one point of its texture.
struct Grain {
    vec3 color{1};
    float height = 0;  ///< In hundredths of the texture's side.
    float alpha = 1;
};

/// It is asked for points from (0, 0) to (1, 1).
using Pattern = Grain (*)(vec2 at);

rr::Texture texture_of(Pattern pattern, rr::Size size, const char* name);
rr::Texture normal_map_of(Pattern pattern, int side, const char* name);

/// From 0 to 1.
inline float luck_of(const rr::Noise::Cell& cell) {
    return ratio(static_cast<int>(cell.id % 256), 255);
}

/// Metres along and across the road that its pattern covers, verges included. Turf repeats twice as often.
inline constexpr vec2 road_tile{8.75F, 9};
/// From the road's middle to each wheel's track.
inline constexpr float rut_offset = 0.8F;

/// The metres that the face's pattern covers, from the front, and the height of its middle on the figure.
inline constexpr float face_side = 0.2F;
inline constexpr float face_middle = 1.57F;

namespace patterns {

Grain road(vec2 at);
Grain turf(vec2 at);
Grain sand(vec2 at);
/// Only a relief.
Grain grit(vec2 at);
Grain plaster(vec2 at);
Grain boards(vec2 at);
Grain tin(vec2 at);
Grain bark(vec2 at);
Grain leaf(vec2 at);
Grain sprig(vec2 at);
Grain canopy(vec2 at);
Grain weave(vec2 at);
Grain strands(vec2 at);
/// With plain skin round it.
Grain face(vec2 at);
/// A window from outside, and the light that it gives.
Grain sashes(vec2 at);
Grain curtains(vec2 at);
/// The rest are decals. The tracks run from left to right, and the sand blows that way.
Grain tyre_tracks(vec2 at);
Grain mud(vec2 at);
Grain shade(vec2 at);
Grain trodden(vec2 at);
Grain drifted_sand(vec2 at);

}  // namespace patterns
}  // namespace gallery::storm
