#pragma once

// How values sit in the GTE's 32-bit registers and command words.

#include <array>
#include <cstdint>
#include <utility>

#include <retroraster/core/bits.hpp>
#include <retroraster/psx/gte.hpp>

namespace rr::psx::gte {

template <typename T>
using Triple = std::array<T, 3>;

/// Bits 0 to 5 of a command word.
enum class Opcode : std::uint8_t {
    rtps = 0x01,
    nclip = 0x06,
    op = 0x0C,
    dpcs = 0x10,
    intpl = 0x11,
    mvmva = 0x12,
    ncds = 0x13,
    cdp = 0x14,
    ncdt = 0x16,
    nccs = 0x1B,
    cc = 0x1C,
    ncs = 0x1E,
    nct = 0x20,
    sqr = 0x28,
    dcpl = 0x29,
    dpct = 0x2A,
    avsz3 = 0x2D,
    avsz4 = 0x2E,
    rtpt = 0x30,
    gpf = 0x3D,
    gpl = 0x3E,
    ncct = 0x3F,
};

struct Command {
    std::uint32_t raw{};

    /// MVMVA's choice of vector that means IR, not V0 to V2.
    static constexpr std::uint32_t ir_vector = 3;

    static constexpr Command make(Opcode opcode, GteMode mode = {}) {
        return {place<0, 6>(opcode) | place<10, 1>(mode.clamp_at_zero) | place<19, 1>(mode.shift)};
    }
    /// MVMVA on V0.
    static constexpr Command multiply(GteMatrix matrix, GteOffset offset, GteMode mode) {
        return {make(Opcode::mvmva, mode).raw | place<13, 2>(offset) | place<17, 2>(matrix)};
    }

    [[nodiscard]] constexpr Opcode opcode() const { return field<0, 6, Opcode>(raw); }
    [[nodiscard]] constexpr GteMode mode() const {
        return {.shift = bit<19>(raw), .clamp_at_zero = bit<10>(raw)};
    }
    [[nodiscard]] constexpr GteOffset offset() const { return field<13, 2, GteOffset>(raw); }
    [[nodiscard]] constexpr std::uint32_t vector() const { return field<15, 2>(raw); }
    [[nodiscard]] constexpr GteMatrix matrix() const { return field<17, 2, GteMatrix>(raw); }
};

/// How the typed and array calls run the lighting commands.
inline constexpr GteMode lighting_mode{.shift = true, .clamp_at_zero = true};

/// The flags that bit 31 of FLAG sums up: 13 to 18 and 23 to 30.
inline constexpr std::int32_t error_flags = place<13, 6>(~0U) | place<23, 8>(~0U);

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

/// Moves every entry one place down and puts `value` last.
template <typename T, std::size_t Length>
constexpr void push(std::array<T, Length>& fifo, T value) {
    // Carried through a variable, since compilers turn a plain copy into a call to memmove.
    for (std::size_t i = Length; i-- > 0;) {
        value = std::exchange(fifo[i], value);
    }
}

}  // namespace rr::psx::gte
