#pragma once

// Small things, each standing on the origin and facing +z.

#include "scenes/storm/art/stuff.hpp"

namespace gallery::storm {

/// Where a pole's lamp hangs, and where the middle of its crossarm is.
inline constexpr vec3 pole_lamp{0, 4.75F, 1.35F};
inline constexpr vec3 pole_crossarm{0, 6.3F, 0};

Workbench make_pole();
/// A shade and a bulb, whose light is at the origin.
Workbench make_street_lamp();
/// Its flame is at the origin.
Workbench make_lantern();
Workbench make_drum(std::uint32_t color, Stuff stuff = Stuff::enamel);
Workbench make_fruit_crate(std::uint32_t fruit);
Workbench make_pot();
Workbench make_chair(std::uint32_t color);
Workbench make_boat(std::uint32_t color);
/// From its bow, and right round.
std::vector<vec3> boat_gunwale();
Workbench make_boulder(std::uint32_t seed);
/// Its deck runs along +z at the height of the origin.
Workbench make_jetty(float length);

/// Lays small stones, a few faces each, at `places`.
MeshData pebbles_at(std::span<const vec3> places);
void add_fence(Workbench& bench, vec3 from, vec3 to, std::uint32_t color);

}  // namespace gallery::storm
