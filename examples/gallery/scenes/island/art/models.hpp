#pragma once

// Everything that stands on the island, in metres. Each model has its foot at the origin and faces +z.

#include <retroraster/kit/random.hpp>

#include "frame/modelling.hpp"

namespace gallery::island {

enum class Detail : std::uint8_t { coarse, fine };

/// A model with panes that shine at night.
struct Building {
    MeshData walls;
    MeshData panes;
};

inline constexpr float beacon_height = 11.3F;
inline constexpr vec3 lantern_flame{0, 1.95F, 0.5F};

Building lighthouse();
Building cottage();
/// A post, and a lantern that hangs from it at lantern_flame.
Building lamp_post();
/// It runs along +z, and its deck is at the origin's height.
MeshData jetty(float length);
/// Flags on a line that sags between two points.
MeshData bunting(vec3 from, vec3 to);
/// Two shafts of light, along +z and -z, to be added to the picture.
MeshData beacon_beams();

/// The point that is `share` of the way up a palm.
vec3 trunk_middle(vec3 top, float share);
/// It curves from the origin to `top`, where its coconuts hang.
MeshData palm_trunk(vec3 top);
/// It arches along +z.
MeshData palm_frond(Detail detail);

// These three have their shading in their colours, and no backs.
MeshData bush(rr::Random& random);
MeshData grass_tuft(rr::Random& random);
MeshData flower(std::uint32_t color);

MeshData boulder(rr::Random& random);
MeshData starfish(std::uint32_t color);
MeshData parasol();

/// Its waterline is at the origin's height.
MeshData skiff();
MeshData buoy();
MeshData puffin_body(Detail detail);
/// Its left wing, hanging from the shoulder.
MeshData puffin_wing();
MeshData gull_body();
/// Its left wing, stretched along +x.
MeshData gull_wing();

}  // namespace gallery::island
