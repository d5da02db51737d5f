// The BP registers of the eight texture units, and of loads into TMEM.

#include <retroraster/fail.hpp>

#include "registers/fields.hpp"
#include "registers/transfers.hpp"

namespace rr::gx {
namespace {

/// A unit's registers, as addresses for the first unit.
enum UnitRegister : std::uint8_t {
    filtering = 0x80,
    lod_limits = 0x84,
    shape = 0x88,
    even_bank = 0x8C,
    odd_bank = 0x90,
    ram_address = 0x94,
    palette = 0x98,
};

/// Units 4 to 7 repeat the addresses of the first four this much later.
constexpr int upper_units = 0x20;

constexpr Linear in_palette_blocks{.unit = 512};

constexpr auto& word_of(auto& registers, int unit, UnitRegister which) {
    return registers.bp[which + unit % 4 + unit / 4 * upper_units];
}

constexpr void link_filtering(auto& word, auto& sampler) {
    // The reserved wrap mode clamps (Dolphin's choice).
    constexpr Reserved<Wrap> wraps{3, 3, Wrap::clamp};
    link(word, {0, 2}, sampler.wrap_s, wraps);
    link(word, {2, 2}, sampler.wrap_t, wraps);
    link(word, {4}, sampler.magnify);
    link(word, {5, 2}, sampler.mip, Reserved<MipFilter>{3, 3, MipFilter::nearest});
    link(word, {7}, sampler.minify);
    link(word, {8}, sampler.lod_measure);
    link(word, {9, 8}, sampler.lod_bias, Raw{});
    link(word, {19, 2}, sampler.anisotropy, AtMost{Anisotropy::four});
}

constexpr void link_lod_limits(auto& word, auto& sampler) {
    link(word, {0, 8}, sampler.min_lod, Raw{});
    link(word, {8, 8}, sampler.max_lod, Raw{});
    // Of limits that cross, the upper holds (guessed).
    assemble(sampler.min_lod, std::min(sampler.min_lod, sampler.max_lod));
}

void link_sampler(auto& registers, int unit, auto& sampler) {
    link_filtering(word_of(registers, unit, filtering), sampler);
    link_lod_limits(word_of(registers, unit, lod_limits), sampler);
}

/// The filtering of four units from `First` on, then their limits.
template <int First>
constexpr auto samplers = [](auto& registers, auto& state, int n) {
    const int unit = First + n % 4;
    if (n < 4) {
        link_filtering(word_of(registers, unit, filtering), state.texture_units[unit].sampler);
    } else {
        link_lod_limits(word_of(registers, unit, lod_limits), state.texture_units[unit].sampler);
    }
};

constexpr auto texture_unit_table = std::to_array<RegisterRun>({
    {filtering, 8, Change::textures, samplers<0>},
    {filtering + upper_units, 8, Change::textures, samplers<4>},
});

void link_source(auto& registers, int unit, auto& source) {
    link(word_of(registers, unit, shape), {0, 10}, source.layout.size.width, less_one);
    link(word_of(registers, unit, shape), {10, 10}, source.layout.size.height, less_one);
    link(word_of(registers, unit, shape), {20, 4}, source.layout.format);
    link(word_of(registers, unit, even_bank), {0, 15}, source.even_bank, in_lines);
    link(word_of(registers, unit, even_bank), {21}, source.preloaded);
    link(word_of(registers, unit, odd_bank), {0, 15}, source.odd_bank, in_lines);
    link(word_of(registers, unit, ram_address), {0, 24}, source.address, in_lines);
    link(word_of(registers, unit, palette), {0, 10}, source.palette, in_palette_blocks);
    link(word_of(registers, unit, palette), {10, 2}, source.palette_format, AtMost{PaletteFormat::rgb5a3});
}

void link_palette_load(auto& registers, auto& load) {
    link(registers.bp[0x64], {0, 24}, load.address, in_lines);
    link(registers.bp[bp::load_palette], {0, 10}, load.palette, in_palette_blocks);
    link(registers.bp[bp::load_palette], {10, 11}, load.size, in_lines);
}

}  // namespace

std::span<const RegisterRun> texture_registers() {
    return texture_unit_table;
}

TextureSource read_texture(const Registers& registers, int unit) {
    TextureSource source;
    link_source(registers, unit, source);
    Sampler sampler;
    link_sampler(registers, unit, sampler);
    if (sampler.mip != MipFilter::none) {
        source.layout.levels = std::min(sampler.max_lod.ceil() + 1, full_level_count(source.layout.size));
    }
    return source;
}

void write_texture(const TextureSource& source, const Sampler& sampler, int unit, Registers& registers) {
    const Size size = source.layout.size;
    if (std::max(size.width, size.height) > hardware_texture_side) {
        fail("the texture in unit {} is {}x{}, but the console's stop at {} a side", unit, size.width,
             size.height, hardware_texture_side);
    }
    link_source(registers, unit, source);

    Sampler limited = sampler;
    limited.max_lod = std::min(sampler.max_lod, Lod::from_int(source.layout.levels - 1));
    limited.min_lod = std::min(sampler.min_lod, Lod::from_int(source.layout.levels - 1));
    link_sampler(registers, unit, limited);
}

std::optional<int> texture_unit_of(int address) {
    const int in_first_four = address & ~upper_units;
    if (in_first_four < filtering || in_first_four >= palette + 4) {
        return std::nullopt;
    }
    return address % 4 + (address == in_first_four ? 0 : 4);
}

PaletteLoad read_palette_load(const Registers& registers) {
    PaletteLoad load;
    link_palette_load(registers, load);
    return load;
}

void write_palette_load(const PaletteLoad& load, Registers& registers) {
    link_palette_load(registers, load);
}

Preload read_preload(const Registers& registers) {
    Preload load;
    link(registers.bp[0x60], {0, 24}, load.address, in_lines);
    link(registers.bp[0x61], {0, 15}, load.even_bank, in_lines);
    link(registers.bp[0x62], {0, 15}, load.odd_bank, in_lines);
    link(registers.bp[bp::preload], {0, 15}, load.tiles);
    link(registers.bp[bp::preload], {15, 2}, load.split, table(false, false, false, true));
    return load;
}

}  // namespace rr::gx
