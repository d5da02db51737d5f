#pragma once

// Joins surfaces, heavens, air, clouds and fog, a LightTile at a time.

#include <span>

#include "atmosphere/frame/reconstruction.hpp"
#include "atmosphere/frame/stages.hpp"

namespace rr::fx::atmos {

struct CompositeJob {
    Lens lens;
    const Distances& distances;
    const Columns& columns;
    const SurfaceLight* surfaces;  ///< Null if there is none.
    const ClearSky* heavens;       ///< Null to leave them out.
    const AirVolume& far_air;
    std::span<const AirCell> sky;  ///< Empty if `surfaces` lights the endless rays too.
    const VeilPicture& clouds;
    int cloud_scale;
    float cloud_exposure;
    VeilDetail cloud_detail;
    const AirVolume& froxels;
    const Overlay* beams;
    std::span<const Overlay* const> overlays;
};

/// Fills in the tile whose corner is set.
using CompositeKernel = void (*)(const CompositeJob& job, LightTile& tile);
CompositeKernel composite_kernel(Isa isa);

}  // namespace rr::fx::atmos
