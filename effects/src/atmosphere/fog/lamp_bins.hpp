#pragma once

#include <vector>

#include "atmosphere/fog/froxel_grid.hpp"
#include "atmosphere/fog/froxels.hpp"

namespace rr::fx::atmos {

/// A lamp, and the block of froxels outside which it gives no light.
struct BinnedLamp {
    PlacedLamp lamp;
    const Occluder* shadow = nullptr;
    Rect columns;
    int first_slice = 0;
    int end_slice = 0;
    float gap = 0;      ///< Metres between columns, at the lamp.
    float dimming = 0;  ///< Optical depth a metre, on the light's way from the lamp.
};

/// The share of the fog's extinction that dims a lamp's light. The rest is scattered so little that it goes
/// on.
inline float lamp_dimming_share(const Techniques& techniques) {
    return techniques.multiple_scattering ? 0.35F : 1.0F;
}

/// Whether the lamp lights the froxels, and not tables of its own.
bool lights_froxels(const Lamp& lamp, const Moment& moment);

/// Adds each lamp that lights the froxels to `bins`, under the depths and columns that it reaches, or with
/// Techniques::binned_lamps off, under all.
void bin_lamps(const Moment& moment, const Columns& columns, const FroxelGrid& grid, const FogField& fog,
               const FroxelLighting& lighting, std::vector<BinnedLamp>& bins);

}  // namespace rr::fx::atmos
