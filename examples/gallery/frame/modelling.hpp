#pragma once

// The words in which scenes are modelled: the gallery's, and the sample game's.

#include "art/sculpt.hpp"
#include "frame/vectors.hpp"
#include "rules/map.hpp"

namespace gallery {

namespace shapes = rr::shapes;
using game::ball;
using game::brushed;
using game::draped;
using game::joined;
using game::on_map;
using game::placed;
using game::wave;
using game::x_axis;
using game::z_axis;
using rr::MeshData;

/// A place on the map, which is x and z, at a height.
inline vec3 raised(vec2 place, float height) {
    return {place.x, height, place.y};
}

inline MeshData block(vec3 middle, vec3 size, std::uint32_t color) {
    return placed(shapes::box(size), color, {.position = middle});
}

/// A straight pole.
inline MeshData spar(vec3 from, vec3 to, float radius, std::uint32_t color, int sides = 5) {
    const glm::quat along_it = rr::facing(to - from) * rr::turn(full_turn / 4, x_axis);
    return placed(shapes::cylinder(radius, glm::distance(from, to), sides), color,
                  {.position = (from + to) / 2.0F, .rotation = along_it});
}

/// See shapes::lathe().
inline MeshData turned(const std::vector<vec2>& outline, std::uint32_t color, int sides = 20) {
    return placed(shapes::lathe(outline, sides), color);
}

/// With normals that point up, so that it is lit from whichever side it is seen.
inline MeshData always_lit(MeshData mesh) {
    mesh.normals.assign(mesh.positions.size(), upwards);
    return mesh;
}

/// A sheet with a back as well as a front.
inline MeshData both_sides(const MeshData& sheet) {
    return joined({sheet, shapes::flipped(sheet)});
}

}  // namespace gallery
