#pragma once

// Where a GP0 command ends.

#include <array>
#include <cstddef>
#include <span>

#include "gpu/registers.hpp"

namespace rr::psx {

constexpr std::size_t count_words(std::uint32_t first_word) {
    const DrawCommand command{first_word};
    const std::size_t textured = command.textured() ? 1 : 0;
    const std::size_t shaded = command.shaded() ? 1 : 0;
    switch (family_of(first_word)) {
    case Family::misc:
        return opcode_of(first_word) == Gp0Op::fill ? 3 : 1;
    case Family::polygon:
        return (command.quad() ? 4 : 3) * (1 + textured + shaded) + 1 - shaded;
    case Family::line:
        return 3 + shaded;
    case Family::rectangle:
        return 2 + textured + (command.fixed_size() == 0 ? 1 : 0);
    case Family::copy:
        return 4;
    case Family::upload:
    case Family::download:
        return 3;
    default:
        return 1;
    }
}

/// How many words a command has, not counting an upload's pixels or a polyline's further vertices.
inline std::size_t length_of(std::uint32_t first_word) {
    static constexpr auto lengths = [] {
        std::array<std::uint8_t, 256> table{};
        for (std::uint32_t opcode = 0; opcode < table.size(); ++opcode) {
            table[opcode] = static_cast<std::uint8_t>(count_words(opcode << 24));
        }
        return table;
    }();
    return lengths[first_word >> 24];
}

/// Calls `visit(words)` for the first command, which is whole, and for the whole ones of its family that
/// follow it. Returns how many words they have.
template <typename Visit>
std::size_t for_each_of_family(std::span<const std::uint32_t> commands, const Visit& visit) {
    const Family family = family_of(commands[0]);
    std::size_t used = 0;
    do {
        const std::uint32_t* const words = &commands[used];
        used += length_of(*words);
        visit(words);
    } while (used < commands.size() && family_of(commands[used]) == family &&
             used + length_of(commands[used]) <= commands.size());
    return used;
}

}  // namespace rr::psx
