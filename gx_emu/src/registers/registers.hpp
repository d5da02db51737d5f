#pragma once

// The chip's registers, and the way between them and the State.

#include <array>
#include <cstddef>
#include <cstdint>

#include <retroraster/gx/state.hpp>

#include "pipeline/pipeline.hpp"

namespace rr::gx {

inline constexpr Size hardware_efb_size{640, 528};
inline constexpr int hardware_texture_side = 1024;

/// Addresses of the rasterizer's, texture unit's and pixel engine's registers, where code needs them by name.
namespace bp {
enum Address : std::uint16_t {
    pixel_format = 0x43,
    draw_done = 0x45,
    token = 0x47,
    token_with_interrupt = 0x48,
    copy = 0x52,
    preload = 0x63,
    load_palette = 0x65,
    invalidate_textures = 0x66,
    tev_registers = 0xE0,
    mask = 0xFE,
    /// Not the hardware's: the konsts share the eight addresses of the TEV's registers, so they are kept
    /// here.
    konsts = 0x100,
    end = 0x108,
};

inline constexpr std::uint32_t all_bits = 0xFFFFFF;
/// The bit that sends a write to a konst instead of a TEV register.
inline constexpr std::uint32_t konst_bit = 1U << 23;
}  // namespace bp

/// Where each kind of the command processor's registers begins.
namespace cp {
enum Address : std::uint8_t {
    matrix_indices = 0x30,
    presence = 0x50,
    formats = 0x70,
    array_addresses = 0xA0,
    array_strides = 0xB0,
};
}  // namespace cp

/// Addresses in the transform unit.
namespace xf {
enum Address : std::uint16_t {
    matrices = 0x000,
    normal_matrices = 0x400,
    post_matrices = 0x500,
    lights = 0x600,
    memory_end = 0x680,
    registers = 0x1000,
    end = 0x1058,
};
}  // namespace xf

/// The last value written to every register. Commands that start something are among them.
struct Registers {
    std::array<std::uint32_t, bp::end> bp{};  ///< 24 bits each.
    std::array<std::uint32_t, 256> cp{};
    std::array<std::uint32_t, xf::end> xf{};

    bool operator==(const Registers&) const = default;
};

/// No part of the State.
inline constexpr Change no_change{};

/// The parts of the State that these bits of a register may set. The address is below bp::end or xf::end.
Change bp_parts(int address, std::uint32_t bits = ~0U);
Change xf_parts(int address, std::uint32_t bits = ~0U);

/// Sets those parts from the register, to values within their ranges whatever it holds.
void decode_bp(const Registers& registers, int address, State& state);
void decode_xf(const Registers& registers, int address, State& state);

/// Sets every field that stands for these parts of the State, and leaves all other bits alone. Textures are
/// left to write_texture(). The scissor is cut to the hardware's EFB, and fog's `a` and `c` lose their low
/// bits.
void encode(const State& state, Change parts, Registers& registers);

/// Throws an Error that names the field unless the registers can hold the state, its textures aside.
void check_hardware_limits(const State& state);

/// Screen positions wrap every 1024 pixels on their way to the EFB. This is the offset, among those that the
/// hardware cannot tell from the state's, that brings the most of the scissor and viewport into view.
Point unwrapped_scissor_offset(const State& state, Size efb_size);

}  // namespace rr::gx
