#include "scenes/ps1_courtyard/art/textures.hpp"

#include <span>

namespace gallery::courtyard {

Textures::Textures(psx::Gpu& gpu, psx::VramAllocator& vram) {
    constexpr int four_bit = 16;
    constexpr int eight_bit = 256;
    const auto opaque = [&](const Canvas& canvas, int colors) {
        const Indexed indexed = quantize(canvas, colors);
        return vram.upload(gpu, indexed.indices.view(), indexed.palette);
    };
    const auto tiling = [&](const Canvas& tile, int colors) {
        constexpr int side = tiling_period + tiling_overlap + 1;
        return opaque(repeat(tile, {side, side}), colors);
    };
    const auto translucent = [&](const Canvas& canvas) {
        Indexed indexed = quantize(canvas, four_bit);
        for (psx::Pixel& entry : std::span(indexed.palette).subspan(1)) {
            entry |= psx::mask_bit;
        }
        return vram.upload(gpu, indexed.indices.view(), indexed.palette);
    };

    // The largest go first, which packs best.
    mossy_masonry = tiling(paint_mossy_masonry(), eight_bit);
    masonry = tiling(paint_masonry(), four_bit);
    flagstones = tiling(paint_flagstones(), four_bit);
    roof_tiles = tiling(paint_roof_tiles(), four_bit);
    rafters = tiling(paint_rafters(), four_bit);
    grass = tiling(paint_grass(), four_bit);
    pool = vram.upload(gpu, paint_pool(), water_palette(0));
    floor_tiles = opaque(paint_floor_tiles(), eight_bit);
    cloud = translucent(paint_cloud());
    flames = translucent(paint_flames());
    rose_window = opaque(paint_rose_window(), eight_bit);
    brass = opaque(paint_brass(), eight_bit);
    door = opaque(paint_door(), four_bit);
    cypress = opaque(paint_cypress(), four_bit);
    ivy = opaque(paint_ivy(), four_bit);
    shaft = opaque(paint_shaft(), four_bit);
    falls = vram.upload(gpu, paint_falls(), water_palette(0));
    shrub = opaque(paint_shrub(), four_bit);
    banner = opaque(paint_banner(), four_bit);
    lancet_window = opaque(paint_lancet_window(), four_bit);
    moon = opaque(paint_moon(), four_bit);
    frieze = opaque(paint_frieze(), four_bit);
    capital = opaque(paint_capital(), four_bit);
    voussoirs = opaque(paint_voussoirs(), four_bit);
    moth_wing = translucent(paint_moth_wing());

    falls.page.clut = pool.page.clut;
}

void Textures::cycle_water(psx::Gpu& gpu, int step) const {
    const std::array palette = water_palette(step);
    gpu.upload(pool.page.clut, {palette.data(), {static_cast<int>(palette.size()), 1}});
}

}  // namespace gallery::courtyard
