#include "scenes/ps1_courtyard/art/textures.hpp"

#include <span>
#include <utility>

namespace gallery::courtyard {
namespace {

constexpr int four_bit = 16;
constexpr int eight_bit = 256;

/// A texture of the kit's that `renderer` shows as `native`, which holds `indexed`.
rr::Texture stand_in(rr::PsxRenderer& renderer, const char* name, const Indexed& indexed,
                     const psx::VramTexture& native) {
    rr::Image<rr::Rgba8> picture(indexed.indices.size());
    std::ranges::transform(indexed.indices.pixels(), picture.pixels().begin(), [&](std::uint8_t index) {
        const psx::Pixel entry = indexed.palette[index];
        return rr::Rgba8::from_rgb(psx::to_rgb(entry), entry == 0 ? 0 : 255);
    });
    rr::Texture texture(std::move(picture), name);
    renderer.substitute(texture, native);
    return texture;
}

Indexed tiling(const Canvas& canvas, int colors) {
    constexpr int side = tiling_period + tiling_overlap + 1;
    return quantize(repeat(canvas, {side, side}), colors);
}

/// Colours with at least `least_blue` get the mask bit, with which they can blend and leave trails.
Indexed masked(const Canvas& canvas, int least_blue = 0) {
    Indexed indexed = quantize(canvas, four_bit);
    for (psx::Pixel& entry : std::span(indexed.palette).subspan(1)) {
        if (psx::to_rgb(entry).b >= least_blue) {
            entry |= psx::mask_bit;
        }
    }
    return indexed;
}

Indexed watery(rr::Image<std::uint8_t> indices) {
    const std::array palette = water_palette(0);
    return {std::move(indices), {palette.begin(), palette.end()}};
}

}  // namespace

Textures::Textures(rr::PsxRenderer& renderer) {
    const auto upload = [&](const Indexed& indexed) {
        return renderer.vram().upload(renderer.gpu(), indexed.indices.view(), indexed.palette);
    };
    const auto make = [&](const char* name, const Indexed& indexed) {
        return stand_in(renderer, name, indexed, upload(indexed));
    };
    const auto make_water = [&](const char* name, const Indexed& indexed) {
        psx::VramTexture native = upload(indexed);
        if (!pool) {
            water_clut_ = native.page.clut;
        }
        native.page.clut = water_clut_;
        return stand_in(renderer, name, indexed, native);
    };

    // The largest go first, which packs best.
    mossy_masonry = make("mossy wall", tiling(paint_mossy_masonry(), eight_bit));
    masonry = make("wall", tiling(paint_masonry(), four_bit));
    flagstones = make("flagstones", tiling(paint_flagstones(), four_bit));
    roof_tiles = make("roof", tiling(paint_roof_tiles(), four_bit));
    rafters = make("rafters", tiling(paint_rafters(), four_bit));
    grass = make("grass", tiling(paint_grass(), four_bit));
    pool = make_water("pool", watery(paint_pool()));
    floor_tiles = make("floor tile", quantize(paint_floor_tiles(), eight_bit));
    cloud = make("cloud", masked(paint_cloud()));
    flames = make("flame", masked(paint_flames()));
    rose_window = make("rose window", quantize(paint_rose_window(), eight_bit));
    brass = make("orb", quantize(paint_brass(), eight_bit));
    door = make("door", quantize(paint_door(), four_bit));
    cypress = make("cypress", quantize(paint_cypress(), four_bit));
    ivy = make("ivy", quantize(paint_ivy(), four_bit));
    shaft = make("column", quantize(paint_shaft(), four_bit));
    falls = make_water("falls", watery(paint_falls()));
    shrub = make("shrub", quantize(paint_shrub(), four_bit));
    banner = make("banner", quantize(paint_banner(), four_bit));
    lancet_window = make("lancet window", quantize(paint_lancet_window(), four_bit));
    moon = make("moon", quantize(paint_moon(), four_bit));
    frieze = make("frieze", quantize(paint_frieze(), four_bit));
    capital = make("capital", quantize(paint_capital(), four_bit));
    voussoirs = make("arch", quantize(paint_voussoirs(), four_bit));
    moth = make("moth", masked(paint_moth(), moth_glow_blue));
}

void Textures::cycle_water(psx::Gpu& gpu, int step) const {
    const std::array palette = water_palette(step);
    gpu.upload(water_clut_, {palette.data(), {static_cast<int>(palette.size()), 1}});
}

}  // namespace gallery::courtyard
