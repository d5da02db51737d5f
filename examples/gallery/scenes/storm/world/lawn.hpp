#pragma once

#include <retroraster/weather/weather.hpp>

#include "scenes/storm/art/stuff.hpp"

namespace gallery::storm {

/// Grass and flowers, in squares. Blades are too many for joints, so the wind shears each square as a whole.
class Lawn {
public:
    Lawn();

    void add_to(rr::Scene& scene, const Materials& materials, const rr::fx::Weather& weather,
                std::uint32_t id) const;

private:
    struct Turf {
        Thing blades;  ///< About `middle`.
        vec3 middle;
        vec2 slope;  ///< Of the ground, along x and z.
    };

    std::vector<Turf> turfs_;
};

}  // namespace gallery::storm
