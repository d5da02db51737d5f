// The BP registers of what follows the TEV: Z textures, fog, tests, blending, and copies out of the EFB.

#include <cmath>

#include <retroraster/fail.hpp>

#include "registers/fields.hpp"
#include "registers/transfers.hpp"

namespace rr::gx {
namespace {

constexpr Bits pixel_format_bits{0, 3};
/// The pixel format that makes copies read depth. Those after it are for video.
constexpr auto z24_format = EfbFormat{3};

constexpr auto z_mode = [](auto& registers, auto& state, int) {
    link(registers.bp[0x40], {0}, state.z_mode.test);
    link(registers.bp[0x40], {1, 3}, state.z_mode.compare);
    link(registers.bp[0x40], {4}, state.z_mode.write);
};

constexpr auto blending = [](auto& registers, auto& state, int) {
    using enum BlendOp;
    auto& word = registers.bp[0x41];
    // Blending comes before logic, and subtraction needs blending (Dolphin's choice).
    link(word, {0, 2, 11, 1}, state.blend.op,
         table(replace, blend, logic, blend, replace, subtract, logic, subtract));
    link(word, {2}, state.write.dither);
    link(word, {3}, state.write.color);
    link(word, {4}, state.write.alpha);
    link(word, {5, 3}, state.blend.destination);
    link(word, {8, 3}, state.blend.source);
    link(word, {12, 4}, state.blend.logic);
};

constexpr auto constant_alpha = [](auto& registers, auto& state, int) {
    link_optional(registers.bp[0x42], {8}, {0, 8}, state.write.constant_alpha);
};

constexpr auto pixel_format = [](auto& registers, auto& state, int) {
    EfbFormat format = state.format;
    link(registers.bp[bp::pixel_format], pixel_format_bits, format);
    if (format < z24_format) {
        assemble(state.format, format);
    }
    link(registers.bp[bp::pixel_format], {6}, state.z_mode.early);
};

constexpr auto fog_range = [](auto& registers, auto& state, int) {
    bool on = state.fog.range.has_value();
    FogRange range = state.fog.range.value_or(FogRange{});
    link(registers.bp[0xE8], {10}, on);
    if (on) {
        link(registers.bp[0xE8], {0, 10}, range.centre, Linear{.base = -screen_margin});
        for (int index = 0; index < std::ssize(range.factors); ++index) {
            link(registers.bp[0xE9 + index / 2], {12 * (index % 2), 12}, range.factors[index], Raw{});
        }
    }
    assemble(state.fog.range, on ? std::optional(range) : std::nullopt);
};

constexpr auto fog = [](auto& registers, auto& state, int) {
    using enum FogCurve;
    constexpr Float short_float{.dropped_bits = 12};
    auto& target = state.fog;
    link(registers.bp[0xEE], {0, 20}, target.a, short_float);
    link(registers.bp[0xEF], {0, 24}, target.b);
    link(registers.bp[0xF0], {0, 5}, target.shift);
    link(registers.bp[0xF1], {0, 20}, target.c, short_float);
    link(registers.bp[0xF1], {20}, target.projection);
    link(registers.bp[0xF1], {21, 3}, target.curve);
    if (target.curve != off && target.curve < exp) {
        assemble(target.curve, linear);
    }
    // The SDK makes both infinite when fog starts where it ends. Then there is full fog if both are positive,
    // and else none (Dolphin's choice).
    if (!std::isfinite(target.a) && !std::isfinite(target.c)) {
        const bool full = !std::signbit(target.a) && !std::signbit(target.c);
        assemble(target.a, 0);
        assemble(target.c, full ? -1 : 1);
    }
    link(registers.bp[0xF2], {0, 8}, target.color.b);
    link(registers.bp[0xF2], {8, 8}, target.color.g);
    link(registers.bp[0xF2], {16, 8}, target.color.r);
};

constexpr auto alpha_test = [](auto& registers, auto& state, int) {
    auto& word = registers.bp[0xF3];
    link(word, {0, 8}, state.alpha_test.first_reference);
    link(word, {8, 8}, state.alpha_test.second_reference);
    link(word, {16, 3}, state.alpha_test.first);
    link(word, {19, 3}, state.alpha_test.second);
    link(word, {22, 2}, state.alpha_test.logic);
};

constexpr auto z_bias = [](auto& registers, auto& state, int) {
    link(registers.bp[0xF4], {0, 24}, state.z_texture.bias);
};

constexpr auto z_texture = [](auto& registers, auto& state, int) {
    link(registers.bp[0xF5], {0, 2}, state.z_texture.format, AtMost{ZTexture::Format::z24});
    link(registers.bp[0xF5], {2, 2}, state.z_texture.op, AtMost{ZTexture::Op::replace});
};

constexpr auto runs = std::to_array<RegisterRun>({
    {0x40, 1, Change::pixels, z_mode},
    {0x41, 1, Change::pixels, blending},
    {0x42, 1, Change::pixels, constant_alpha},
    {bp::pixel_format, 1, Change::pixels, pixel_format},
    {0xE8, 6, Change::pixels, fog_range},
    {0xEE, 5, Change::pixels, fog},
    {0xF3, 1, Change::pixels, alpha_test},
    {0xF4, 1, Change::pixels, z_bias},
    {0xF5, 1, Change::pixels, z_texture},
});

void link_source(auto& registers, auto& copy) {
    Point origin = copy.source.value_or(Rect{}).origin();
    Size size = copy.source.value_or(Rect{}).size();
    link(registers.bp[0x49], {0, 10}, origin.x);
    link(registers.bp[0x49], {10, 10}, origin.y);
    link(registers.bp[0x4A], {0, 10}, size.width, less_one);
    link(registers.bp[0x4A], {10, 10}, size.height, less_one);
    assemble(copy.source, Rect::at(origin, size));
}

void link_clear_values(auto& registers, Clear& clear) {
    link(registers.bp[0x4F], {0, 8}, clear.color.r);
    link(registers.bp[0x4F], {8, 8}, clear.color.a);
    link(registers.bp[0x50], {0, 8}, clear.color.b);
    link(registers.bp[0x50], {8, 8}, clear.color.g);
    link(registers.bp[0x51], {0, 24}, clear.depth);
}

void link_clear(auto& registers, auto& copy) {
    bool on = copy.clear.has_value();
    Clear clear = copy.clear.value_or(Clear{});
    link(registers.bp[bp::copy], {11}, on);
    if (on) {
        link_clear_values(registers, clear);
    }
    assemble(copy.clear, on ? std::optional(clear) : std::nullopt);
}

void link_format(auto& registers, auto& format) {
    int packing = packing_of(format);
    link(registers.bp[bp::copy], {4, 3, 3, 1}, packing, AtMost{packing_of(CopyFormat::gb8)});
    // Intensity takes both the conversion and the request for it (measured).
    bool intensity = is_intensity(format);
    link(registers.bp[bp::copy], {15, 2}, intensity, table(false, false, false, true));
    auto& control = registers.bp[bp::pixel_format];
    auto source = is_depth(format) ? z24_format : static_cast<EfbFormat>(pixel_format_bits.get(control));
    link(control, pixel_format_bits, source);
    assemble(format, make_copy_format(packing, source == z24_format, intensity));
}

void link_copy(auto& registers, auto& command) {
    auto& word = registers.bp[bp::copy];
    auto& filter = command.copy.filter;
    link_source(registers, command.copy);
    link_clear(registers, command.copy);
    link_format(registers, command.copy.format);
    link(registers.bp[0x4B], {0, 24}, command.address, in_lines);
    link(registers.bp[0x4D], {0, 10}, command.stride, in_lines);
    for (int tap = 0; tap < std::ssize(filter.weights); ++tap) {
        link(registers.bp[0x53 + tap / 4], {6 * (tap % 4), 6}, filter.weights[tap]);
    }
    link(word, {0}, filter.clamp_top);
    link(word, {1}, filter.clamp_bottom);
    link(word, {7, 2}, filter.gamma, AtMost{Gamma::gamma_2_2});
    link(word, {9}, command.copy.half_scale);
    link(word, {14}, command.to_display);

    constexpr int unscaled = CopyCommand{}.row_step;
    int row_step = command.row_step;
    bool scaled = row_step != unscaled;
    link(word, {10}, scaled);
    link(registers.bp[0x4E], {0, 9}, row_step);
    assemble(command.row_step, scaled ? std::max(row_step, 1) : unscaled);
}

}  // namespace

std::span<const RegisterRun> pixel_engine_registers() {
    return runs;
}

Clear read_clear(const Registers& registers) {
    Clear clear;
    link_clear_values(registers, clear);
    return clear;
}

CopyCommand read_copy(const Registers& registers) {
    CopyCommand command;
    link_copy(registers, command);
    return command;
}

void write_copy(const CopyCommand& command, Registers& registers) {
    const Rect source = command.copy.source.value_or(Rect{});
    if (source.empty() || !Rect::at({}, hardware_efb_size).contains(source)) {
        fail("a copy's source is {}x{} at ({}, {}), but the console's EFB is {}x{}", source.width(),
             source.height(), source.left, source.top, hardware_efb_size.width, hardware_efb_size.height);
    }
    link_copy(registers, command);
}

}  // namespace rr::gx
