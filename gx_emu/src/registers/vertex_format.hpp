#pragma once

// The command processor's registers: which attributes a vertex has, and how each is stored.

#include <array>
#include <cstdint>

#include "registers/registers.hpp"

namespace rr::gx {

inline constexpr int vertex_format_slots = 8;

enum class Presence : std::uint8_t { absent, direct, index8, index16 };
enum class NumberType : std::uint8_t { u8, s8, u16, s16, f32 };
enum class ColorType : std::uint8_t { rgb565, rgb8, rgbx8, rgba4, rgba6, rgba8 };

struct NumberFormat {
    Presence presence = Presence::absent;
    /// A position has z as well, a normal its tangent and binormal, a texture coordinate t.
    bool full = true;
    NumberType type = NumberType::f32;
    std::uint8_t fraction_bits = 0;  ///< Up to 31. A normal's follow from its type.

    bool operator==(const NumberFormat&) const = default;
};

struct ColorFormat {
    Presence presence = Presence::absent;
    ColorType type = ColorType::rgba8;

    bool operator==(const ColorFormat&) const = default;
};

/// Attributes come in this order. Matrix indices are a byte each, and everything is big-endian.
struct VertexFormat {
    bool position_matrix = false;
    std::array<bool, max_texgens> texture_matrices{};
    NumberFormat position{};
    NumberFormat normal{};
    std::array<ColorFormat, max_channels> colors{};
    std::array<NumberFormat, max_texgens> texcoords{};
    bool three_normal_indices = false;  ///< The tangent and binormal have indices of their own.
    bool scale_bytes = true;            ///< If not, 8-bit numbers have no fraction bits.

    bool operator==(const VertexFormat&) const = default;
};

/// What is present is common to all slots; the rest is each slot's own.
VertexFormat read_vertex_format(const Registers& registers, int slot);
/// Also tells the transform unit what to expect.
void write_vertex_format(const VertexFormat& format, int slot, Registers& registers);

/// The arrays that indices refer to. Colours, texture coordinates and indexed XF loads have several.
enum ArrayNumber : std::uint8_t {
    position_array = 0,
    normal_array = 1,
    color_arrays = 2,
    texcoord_arrays = 4,
    xf_arrays = 12,
    array_count = 16,
};

struct Array {
    std::uint32_t address = 0;
    std::uint32_t stride = 0;
};

Array read_array(const Registers& registers, int number);

/// Where Registers::cp keeps a register: those that there is only one of ignore their address's low bits.
int cp_index(int address);

}  // namespace rr::gx
