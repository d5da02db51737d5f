#pragma once

#include <retroraster/atmosphere/lamp.hpp>
#include <retroraster/weather/area_light.hpp>

#include "scenes/storm/art/plants.hpp"
#include "scenes/storm/world/wires.hpp"

namespace gallery::storm {

/// How far the porch's floor is above the sea. Its front edge is at x = 0.
inline constexpr float porch_level = 3.15F;

struct Fixture {
    std::string_view name;
    Thing thing;
    bool shadows = true;
};

struct Boat {
    Thing hull;
    rr::Transform mooring;  ///< Where it floats on a flat sea.
};

/// The houses, the street's furniture and the jetty.
struct Village {
    Village();

    /// Whether something is built there.
    [[nodiscard]] static bool covers(vec2 place);

    std::vector<Fixture> fixtures;
    std::vector<Boat> boats;
    std::vector<Wire> wires;
    Bunting bunting{};
    // As they are at night.
    std::vector<rr::fx::Lamp> lamps;
    std::vector<rr::fx::AreaLight> windows;
};

}  // namespace gallery::storm
