#pragma once

// The commands of the FIFO, and how to write them.

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "registers/registers.hpp"

namespace rr::gx {

/// A command's first byte. Only its top five bits choose the command.
enum class Opcode : std::uint8_t {
    nothing = 0x00,
    load_cp = 0x08,
    load_xf = 0x10,
    load_xf_from_a = 0x20,
    load_xf_from_b = 0x28,
    load_xf_from_c = 0x30,
    load_xf_from_d = 0x38,
    call = 0x40,
    flush_vertex_cache = 0x48,
    load_bp = 0x60,
    first_primitive = 0x80,
    last_primitive = 0xB8,
};

/// By bits 3 to 5 of the opcode; the lowest three choose the vertex format's slot. The second, which the SDK
/// never sends, draws quads too (Dolphin's choice).
inline constexpr std::array primitives_by_opcode{
    Primitive::quads,        Primitive::quads, Primitive::triangles,  Primitive::triangle_strip,
    Primitive::triangle_fan, Primitive::lines, Primitive::line_strip, Primitive::points};

/// The most words in one load of the transform unit.
inline constexpr int max_xf_load = 16;

template <std::unsigned_integral T>
void write_big_endian(std::byte* out, T number) {
    for (std::size_t index = 0; index < sizeof(T); ++index) {
        out[index] = static_cast<std::byte>(number >> (8 * (sizeof(T) - 1 - index)));
    }
}

template <std::unsigned_integral T>
void append_big_endian(std::vector<std::byte>& bytes, T number) {
    std::array<std::byte, sizeof(T)> ordered{};
    write_big_endian(ordered.data(), number);
    for (const std::byte byte : ordered) {
        bytes.push_back(byte);
    }
}

/// One write to a BP register, or to a konst from bp::konsts on. Writing bp::copy or bp::load_palette, with
/// the value that Registers holds, is what starts those.
void append_bp(std::vector<std::byte>& commands, int address, std::uint32_t value);

/// The start of a primitive; its vertices come next.
void append_primitive(std::vector<std::byte>& commands, Primitive primitive, int slot, std::uint16_t count);

/// Loads every register that holds a setting, and starts nothing.
void append_registers(std::vector<std::byte>& commands, const Registers& registers);
/// The same for those that differ from `sent`, which is brought up to date.
void append_changes(std::vector<std::byte>& commands, const Registers& registers, Registers& sent);

/// Whether a write to this BP register starts something, or masks the next, instead of holding a setting.
bool is_bp_action(int address);

}  // namespace rr::gx
