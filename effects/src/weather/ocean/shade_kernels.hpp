#pragma once

// The kernels that light the water.

#include "weather/ocean/shade_job.hpp"

namespace rr::fx::weather::ocean {

/// How the water of a whole tile answers light that comes later. The albedos are 0 where there is none.
struct WaterFinish {
    atmos::Triples normal;
    atmos::Colors diffuse, glossy;
    atmos::Values roughness;
};

struct ShadeKernels {
    /// Darkens what is damp, and moves the colours of what is under water from the tile to `bed`.
    void (*soak)(const ShadeJob& job, atmos::SurfaceTile& tile, atmos::Colors& bed);
    /// Lays the water over `light`, and makes its pixels' alphas 1. `finish` may be null.
    void (*shade)(const ShadeJob& job, atmos::SurfaceTile& tile, const atmos::Colors& bed,
                  atmos::Colors& light, WaterFinish* finish);
    /// What the water does to all that an eye within it sees.
    void (*drown)(const ShadeJob& job, atmos::LightTile& tile);
};

ShadeKernels shade_kernels_for(Isa isa);

}  // namespace rr::fx::weather::ocean
