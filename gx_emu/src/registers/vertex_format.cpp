#include "registers/vertex_format.hpp"

#include <retroraster/core/bits.hpp>

#include "registers/fields.hpp"

namespace rr::gx {
namespace {

/// Each slot has a word in three groups.
constexpr std::array<int, 3> format_groups{cp::formats, cp::formats + 0x10, cp::formats + 0x20};

/// The reserved types are floats too (Dolphin's choice).
constexpr AtMost number_types{NumberType::f32};

void link_number(auto& word, int first, auto& number) {
    link(word, {first}, number.full);
    link(word, {first + 1, 3}, number.type, number_types);
}

void link_presence(auto& registers, auto& format) {
    auto& low = registers.cp[cp::presence];
    link(low, {0}, format.position_matrix);
    link(low, {9, 2}, format.position.presence);
    link(low, {11, 2}, format.normal.presence);
    for (int channel = 0; channel < max_channels; ++channel) {
        link(low, {13 + 2 * channel, 2}, format.colors[channel].presence);
    }
    for (int index = 0; index < max_texgens; ++index) {
        link(low, {1 + index}, format.texture_matrices[index]);
        link(registers.cp[cp::presence + 0x10], {2 * index, 2}, format.texcoords[index].presence);
    }
}

void link_storage(auto& registers, int slot, auto& format) {
    const auto group = [&](int bit) -> auto& { return registers.cp[format_groups[bit / 32] + slot]; };
    auto& first = group(0);
    link_number(first, 0, format.position);
    link(first, {4, 5}, format.position.fraction_bits);
    link_number(first, 9, format.normal);
    for (int channel = 0; channel < max_channels; ++channel) {
        link(first, {14 + 4 * channel, 3}, format.colors[channel].type, AtMost{ColorType::rgba8});
    }
    link(first, {30}, format.scale_bytes);
    link(first, {31}, format.three_normal_indices);

    // Counting bits through all three groups.
    constexpr std::array<int, max_texgens> types_at{21, 32, 41, 50, 59, 69, 78, 87};
    constexpr std::array<int, max_texgens> fractions_at{25, 36, 45, 54, 64, 73, 82, 91};
    for (int index = 0; index < max_texgens; ++index) {
        auto& texcoord = format.texcoords[index];
        link_number(group(types_at[index]), types_at[index] % 32, texcoord);
        link(group(fractions_at[index]), {fractions_at[index] % 32, 5}, texcoord.fraction_bits);
    }
}

}  // namespace

VertexFormat read_vertex_format(const Registers& registers, int slot) {
    VertexFormat format;
    link_presence(registers, format);
    link_storage(registers, slot, format);
    return format;
}

void write_vertex_format(const VertexFormat& format, int slot, Registers& registers) {
    link_presence(registers, format);
    link_storage(registers, slot, format);

    // Two bits that nothing here reads, set as the SDK does: a colour has alpha, and vertices are cached.
    for (int channel = 0; channel < max_channels; ++channel) {
        const bool alpha = format.colors[channel].type >= ColorType::rgba4;
        link(registers.cp[format_groups[0] + slot], {13 + 4 * channel}, alpha);
    }
    registers.cp[format_groups[1] + slot] |= 1U << 31;

    const auto present = [](const auto& attribute) { return attribute.presence != Presence::absent; };
    const int normals = format.normal.full ? 2 : 1;
    registers.xf[0x1008] = place<0, 2>(std::ranges::count_if(format.colors, present)) |
                           place<2, 2>(present(format.normal) ? normals : 0) |
                           place<4, 4>(std::ranges::count_if(format.texcoords, present));
}

Array read_array(const Registers& registers, int number) {
    return {.address = registers.cp[cp::array_addresses + number],
            .stride = field<0, 8>(registers.cp[cp::array_strides + number])};
}

int cp_index(int address) {
    if (address < cp::formats) {
        return address & 0xF0;
    }
    return address < cp::array_addresses ? address & 0xF7 : address;
}

}  // namespace rr::gx
