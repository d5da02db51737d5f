#pragma once

#include <span>

#include "atmosphere/fog/fog_field.hpp"
#include "atmosphere/fog/lamp_bins.hpp"
#include "atmosphere/fog/media.hpp"
#include "atmosphere/fog/shadow_mask.hpp"

namespace rr::fx::atmos {

/// What preintegrated lamps need to know of the froxels, by column, slice and row. Each is null if there is
/// nothing in it.
struct NearHaze {
    CellVolume* depths = nullptr;     ///< The optical depth from the eye to the start of each slice.
    CellVolume* thickness = nullptr;  ///< The scattering a metre in each slice, but for ground fog's.
    /// By column and row, a stride wide: metres past which next to nothing shows.
    FloatMap* sight = nullptr;
};

/// A frame's froxels, as the kernels see them. Each task writes only its own row or slab.
struct FroxelJob {
    const Moment& moment;
    const Columns& columns;
    const FroxelGrid& grid;
    const FogField& fog;
    bool foggy;  ///< Whether ground fog comes within reach.
    const NearCloud& cloud;
    const FroxelLighting& lighting;
    std::span<const BinnedLamp> lamps;
    std::span<const PlacedMedium> media;
    ShadowMask& key_mask;
    /// Shared by the shadowed lamps, each by how much light it brings. Since only the shadow has a history,
    /// the light of a lamp that moves or flickers leaves no trail.
    ShadowMask& lamp_mask;
    AirVolume& volume;
    NearHaze haze;
    float jitter;  ///< Where the masks' pattern of samples starts, from 0 to 1.
};

/// Brings a row of the masks up to date.
using MaskRowKernel = void (*)(const FroxelJob& job, int row);
/// `scratch` has room for the slab transposed, with widest_vector to spare each way.
using MaskBlurKernel = void (*)(ShadowMask& mask, int slab, std::span<float> scratch);
/// Fills, lights and sums a row. Returns how many times it looked at a lamp from a froxel.
using FroxelRowKernel = std::size_t (*)(const FroxelJob& job, int row);

MaskRowKernel mask_row_kernel(Isa isa);
MaskBlurKernel mask_blur_kernel(Isa isa);
FroxelRowKernel froxel_row_kernel(Isa isa);

}  // namespace rr::fx::atmos
