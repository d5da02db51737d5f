#pragma once

// The parts of the cavern that never move, as they are modelled.

#include "art/sculpt.hpp"
#include "scenes/cavern/rules/level.hpp"

namespace gallery::cavern {

namespace shapes = rr::shapes;
using game::ball;
using game::joined;
using game::placed;
using game::wave;
using game::x_axis;
using game::z_axis;

/// Triangles by their texture. Their colours are as in white light, until bake() shades them.
struct Works {
    rr::MeshData flagstones;
    rr::MeshData masonry;
    rr::MeshData crags;
    rr::MeshData wall;      ///< Untextured, with all that clings to it.
    rr::MeshData fittings;  ///< Untextured.
    rr::MeshData unshaded;  ///< Untextured, and out of reach of the pools of light.
    rr::MeshData lavafalls;
};

/// Where lava pours from the wall, in turns from +z.
inline constexpr std::array<float, 3> lavafall_turns{0.522F, 0.255F, 0.79F};

inline rr::MeshData block(vec3 middle, vec3 size, std::uint32_t color, glm::quat rotation = {1, 0, 0, 0}) {
    return placed(shapes::box(size), color, {.position = middle, .rotation = rotation});
}

void add_rockwork(Works& works, const Level& level);
void add_stonework(Works& works, const Level& level);

/// Faceted, with the light of the lake and of the vault in its colours, and a texture that is `tile` across.
rr::Mesh bake(const rr::MeshData& mesh, const Level& level, float tile);

}  // namespace gallery::cavern
