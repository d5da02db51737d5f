#pragma once

#include <retroraster/psx/gpu.hpp>
#include <retroraster/psx/vram_allocator.hpp>

#include "scenes/ps1_courtyard/art/paintings.hpp"

namespace gallery::courtyard {

/// A tiling texture is stored with this many texels of its next repeat, so that a face no larger can start
/// anywhere in it without a texture window.
inline constexpr int tiling_overlap = 64;

/// The scene's textures, in VRAM.
struct Textures {
    Textures(psx::Gpu& gpu, psx::VramAllocator& vram);

    /// Turns the water's palette to where it is after `step` turns.
    void cycle_water(psx::Gpu& gpu, int step) const;

    psx::VramTexture mossy_masonry, masonry, flagstones, roof_tiles, rafters, grass, floor_tiles, pool, falls;
    psx::VramTexture cloud, flames, moth_wing, moon, ivy, shrub, cypress;
    psx::VramTexture voussoirs, shaft, capital, frieze, door, rose_window, lancet_window, banner, brass;
};

}  // namespace gallery::courtyard
