#pragma once

#include <retroraster/weather/wet_body.hpp>

#include "scenes/storm/art/stuff.hpp"

namespace gallery::storm {

/// It stands on the origin and faces +z.
struct Van {
    Van();

    static constexpr rr::Bounds bounds{{-1.1F, 0, -2.3F}, {1.1F, 2.2F, 2.3F}};

    /// The right one's.
    static constexpr vec3 headlamp{0.56F, 0.84F, 2.17F};

    Thing body;
    Thing cabin;
    Thing blade;  ///< Of a wiper: along +x from its pivot, over a pane that faces +z.
    std::array<rr::fx::Wiper, 2> wipers;
};

}  // namespace gallery::storm
