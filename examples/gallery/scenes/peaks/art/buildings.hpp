#pragma once

// What people have built. Each stands on the origin and faces +z.

#include <retroraster/kit/mesh.hpp>

#include "frame/vectors.hpp"

namespace gallery::peaks {

struct Building {
    rr::MeshData body;
    rr::MeshData paper;  ///< Windows and shades, which glow.
};

/// A pagoda of three storeys under an open lamp room.
Building make_tower();
inline constexpr float tower_lamp_height = 19.2F;

/// A hall on a terrace, with an incense burner before it.
Building make_shrine();
inline constexpr vec3 burner_mouth{0, 2.3F, 8.5F};

/// A roofed gate for the path to pass through.
Building make_gate();

/// A post with a paper lantern on its arm.
Building make_lantern();
inline constexpr vec3 lantern_flame{0, 2.35F, 0.62F};

}  // namespace gallery::peaks
