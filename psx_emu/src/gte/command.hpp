#pragma once

// The COP2 command word.

#include <cstdint>

#include <retroraster/core/bits.hpp>
#include <retroraster/psx/gte.hpp>

namespace rr::psx::gte {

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
    static constexpr int ir_vector = 3;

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
    [[nodiscard]] constexpr int vector() const { return field<15, 2, int>(raw); }
    [[nodiscard]] constexpr GteMatrix matrix() const { return field<17, 2, GteMatrix>(raw); }
};

/// How the typed and array calls run the lighting commands.
inline constexpr GteMode lighting_mode{.shift = true, .clamp_at_zero = true};

}  // namespace rr::psx::gte
