#pragma once

#include <retroraster/kit/psx_renderer.hpp>

#include "scenes/ps1_courtyard/art/paintings.hpp"

namespace gallery::courtyard {

/// A tiling texture is stored with this many texels of its next repeat, so that a face no larger can start
/// anywhere in it without a texture window.
inline constexpr int tiling_overlap = 64;

/// The scene's textures. Each stands for one that the scene puts in VRAM itself, to choose its depth, its
/// palette and the texels that have the mask bit.
struct Textures {
    explicit Textures(rr::PsxRenderer& renderer);

    /// Turns the water's palette to where it is after `step` turns.
    void cycle_water(psx::Gpu& gpu, int step) const;

    rr::Texture mossy_masonry, masonry, flagstones, roof_tiles, rafters, grass, floor_tiles, pool, falls;
    rr::Texture cloud, flames, moth, moon, ivy, shrub, cypress;
    rr::Texture voussoirs, shaft, capital, frieze, door, rose_window, lancet_window, banner, brass;

private:
    rr::Point water_clut_;
};

}  // namespace gallery::courtyard
