#pragma once

#include <retroraster/kit/material.hpp>

namespace rr::fx::weather {

/// How a substance takes water.
struct Uptake {
    /// Its porosity where it is polished, and where it is matte.
    float smooth_porosity = 0;
    float rough_porosity = 0;
    float least_roughness = 0;  ///< Water makes it no smoother.
    float beads = 0;            ///< The share of the drop map's drops that can stand on it.
    float bead_size = 1;
};

/// It stays automatic if nothing marks the material out.
Substance substance_of(const Material& material, bool on_body);
const Uptake& uptake_of(Substance substance);

}  // namespace rr::fx::weather
