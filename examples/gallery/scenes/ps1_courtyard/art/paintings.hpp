#pragma once

// Every texture of the scene, painted from noise and a few shapes.

#include <array>

#include "scenes/ps1_courtyard/art/canvas.hpp"

namespace gallery::courtyard {

/// Walls, roofs and ground repeat after this many texels, which is one bay of the arcade.
inline constexpr int tiling_period = 96;
inline constexpr float texels_per_metre = tiling_period / 2.5F;

// stonework.cpp

Canvas paint_masonry();
/// The same stones, with moss that climbs from the bottom and is gone half way up.
Canvas paint_mossy_masonry();
Canvas paint_flagstones();
Canvas paint_roof_tiles();
Canvas paint_rafters();

/// A sheet of floor tiles: pale and red by row, and from new to overgrown by column.
inline constexpr rr::Size floor_tile_sheet{6, 4};
/// Texels across one. A spare texel follows each.
inline constexpr int floor_tile_texels = 24;
Canvas paint_floor_tiles();

// carvings.cpp

Canvas paint_voussoirs();
Canvas paint_shaft();
Canvas paint_capital();
Canvas paint_frieze();
Canvas paint_door();
Canvas paint_rose_window();
Canvas paint_lancet_window();
Canvas paint_banner();
/// A sphere map: the dusk and the torches, as polished brass mirrors them.
Canvas paint_brass();

// nature.cpp

Canvas paint_grass();
Canvas paint_ivy();
Canvas paint_shrub();
Canvas paint_cypress();
Canvas paint_moon();
Canvas paint_cloud();

/// The right half of a moth, from above. Only its palest spots have this much blue.
inline constexpr int moth_glow_blue = 208;
Canvas paint_moth();

/// The frames of a looping flame, side by side.
inline constexpr int flame_frames = 12;
inline constexpr rr::Size flame_size{20, 36};
Canvas paint_flames();

// water.cpp. Both textures use one palette of 256, which moves them when it is cycled.

/// The pool from above; the falls land this far from its middle, as a share of its radius.
inline constexpr float splash_radius = 0.68F;
rr::Image<std::uint8_t> paint_pool();
rr::Image<std::uint8_t> paint_falls();
/// The palette after `step` turns.
std::array<psx::Pixel, 256> water_palette(int step);

}  // namespace gallery::courtyard
