#pragma once

#include <retroraster/kit/material.hpp>

#include "frame/vectors.hpp"

namespace gallery::storm {

/// A surface at one point of its texture.
struct Grain {
    vec3 color{1};
    float height = 0;  ///< In hundredths of the texture's side.
    float roughness = 0.9F;
    float alpha = 1;
};

/// It is asked for points from (0, 0) to (1, 1).
using Pattern = Grain (*)(vec2 at);

/// With a texture, a normal map and a roughness map.
rr::Material material_of(Pattern pattern, int side, const char* name);
rr::Texture texture_of(Pattern pattern, rr::Size size, const char* name);

namespace patterns {

Grain grit(vec2 at);
Grain plaster(vec2 at);
Grain boards(vec2 at);
Grain tin(vec2 at);
Grain bark(vec2 at);
Grain leaf(vec2 at);
Grain sprig(vec2 at);
Grain canopy(vec2 at);
Grain wavelets(vec2 at);
Grain weave(vec2 at);
Grain strands(vec2 at);
/// A lit room behind a window.
Grain curtains(vec2 at);
/// These two are decals. The tracks run from left to right.
Grain tyre_tracks(vec2 at);
Grain mud(vec2 at);

}  // namespace patterns
}  // namespace gallery::storm
