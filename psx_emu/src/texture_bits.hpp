#pragma once

// A TexturePage as the GPU's attributes. Both throw Error for one that is off its grid.

#include <cstdint>
#include <string_view>

#include <retroraster/fail.hpp>
#include <retroraster/psx/vram.hpp>

namespace rr::psx {

/// Whether `value` is a multiple of `step` below `limit`. Both are powers of two.
constexpr bool on_grid(int value, int step, int limit) {
    return (value & ~(limit - step)) == 0;
}

[[noreturn]] inline void fail_off_grid(std::string_view name, Point point, Size grid) {
    fail("TexturePage::{} is ({}, {}), but must lie in VRAM on a grid of {}x{} words", name, point.x, point.y,
         grid.width, grid.height);
}

inline std::uint32_t grid_cell_bits(std::string_view name, Point point, Size grid) {
    if (!on_grid(point.x, grid.width, vram_size.width) || !on_grid(point.y, grid.height, vram_size.height)) {
        fail_off_grid(name, point, grid);
    }
    // Pages and palettes are both numbered in reading order.
    const int columns = vram_size.width / grid.width;
    return static_cast<std::uint32_t>(point.y / grid.height * columns + point.x / grid.width);
}

inline std::uint32_t page_bits(const TexturePage& page) {
    return grid_cell_bits("origin", page.origin, page_grid) | place<7, 2>(page.depth);
}

inline std::uint32_t clut_bits(const TexturePage& page) {
    return page.depth == TextureDepth::bits15 ? 0 : grid_cell_bits("clut", page.clut, {clut_grid, 1});
}

}  // namespace rr::psx
