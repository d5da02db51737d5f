#pragma once

// How values sit in the GTE's 32-bit registers.

#include <array>
#include <cstdint>
#include <utility>

#include <retroraster/core/bits.hpp>
#include <retroraster/psx/gte.hpp>

namespace rr::psx::gte {

namespace reg = gte_register;

template <typename T>
using Triple = std::array<T, 3>;

/// The flags that bit 31 of FLAG sums up: 13 to 18 and 23 to 30.
inline constexpr std::int32_t error_flags = place<13, 6>(~0U) | place<23, 8>(~0U);

constexpr std::int32_t signed_at(const Registers& registers, int index) {
    return static_cast<std::int32_t>(registers[index]);
}

/// Keeps the low 32 bits of `value`.
constexpr void put(Registers& registers, int index, std::int64_t value) {
    registers[index] = static_cast<std::uint32_t>(value);
}

/// Three registers in a row, such as IR1 to IR3 or TR.
template <typename T = std::int32_t>
constexpr Triple<T> triple_at(const Registers& registers, int first) {
    return {signed_at(registers, first), signed_at(registers, first + 1), signed_at(registers, first + 2)};
}

template <typename T>
constexpr void put_triple(Registers& registers, int first, const Triple<T>& values) {
    put(registers, first, values[0]);
    put(registers, first + 1, values[1]);
    put(registers, first + 2, values[2]);
}

/// Element `index` of the 16-bit numbers that are packed two to a register from `first`: a vector or a
/// matrix.
constexpr std::int32_t half_at(const Registers& registers, int first, int index) {
    const std::uint32_t word = registers[first + index / 2];
    return index % 2 == 0 ? signed_field<0, 16>(word) : signed_field<16, 16>(word);
}

/// Three such elements from `index`: V0 to V2, or a row of a matrix.
template <typename T = std::int32_t>
constexpr Triple<T> halves_at(const Registers& registers, int first, int index = 0) {
    return {half_at(registers, first, index), half_at(registers, first, index + 1),
            half_at(registers, first, index + 2)};
}

/// Raw 4.12 elements, row by row.
using Rows = Triple<Triple<std::int32_t>>;

constexpr Rows matrix_at(const Registers& registers, int first) {
    return {halves_at(registers, first, 0), halves_at(registers, first, 3), halves_at(registers, first, 6)};
}

constexpr std::uint32_t pack_halves(std::int64_t low, std::int64_t high) {
    return place<0, 16>(low) | place<16, 16>(high);
}

constexpr Point unpack_point(std::uint32_t word) {
    return {signed_field<0, 16>(word), signed_field<16, 16>(word)};
}

/// The top byte of `code` joins the colour.
constexpr std::uint32_t pack_color(Rgb8 color, std::uint32_t code) {
    return place<0, 8>(color.r) | place<8, 8>(color.g) | place<16, 8>(color.b) | (code & 0xFF000000);
}

constexpr Rgb8 unpack_color(std::uint32_t word) {
    return {field<0, 8, std::uint8_t>(word), field<8, 8, std::uint8_t>(word),
            field<16, 8, std::uint8_t>(word)};
}

/// Moves the FIFO from `oldest` to `newest` one place down and puts `value` last.
constexpr void push(Registers& registers, int oldest, int newest, std::uint32_t value) {
    // Carried through a variable, since compilers turn a plain copy into wide loads that stall on recent
    // stores.
    for (int index = newest; index >= oldest; --index) {
        value = std::exchange(registers[index], value);
    }
}

}  // namespace rr::psx::gte
