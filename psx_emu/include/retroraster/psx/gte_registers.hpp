#pragma once

// The GTE's registers, by their names in psx-spx.

#include <array>
#include <cstdint>

namespace rr::psx {

/// The bits of FLAG. Each command clears them all, then sets those for what overflowed or saturated.
enum class GteFlag : std::uint32_t {
    ir0_saturated = 1U << 12,  ///< The depth-cue factor left 0 to 1.
    sy_saturated = 1U << 13,   ///< The screen position left -1024 to 1023.
    sx_saturated = 1U << 14,
    mac0_negative_overflow = 1U << 15,
    mac0_positive_overflow = 1U << 16,
    divide_overflow = 1U << 17,  ///< The vertex is no farther than half the projection distance.
    sz_saturated = 1U << 18,     ///< SZ3 or OTZ left 0 to 65535, as behind the camera.
    blue_saturated = 1U << 19,
    green_saturated = 1U << 20,
    red_saturated = 1U << 21,
    ir3_saturated = 1U << 22,
    ir2_saturated = 1U << 23,
    ir1_saturated = 1U << 24,
    mac3_negative_overflow = 1U << 25,
    mac2_negative_overflow = 1U << 26,
    mac1_negative_overflow = 1U << 27,
    mac3_positive_overflow = 1U << 28,
    mac2_positive_overflow = 1U << 29,
    mac1_positive_overflow = 1U << 30,
    error = 1U << 31,  ///< Any of bits 13 to 18 and 23 to 30. Games drop a polygon whose projection sets it.
};

/// A value of FLAG.
struct GteFlags {
    std::uint32_t bits = 0;

    [[nodiscard]] constexpr bool has(GteFlag flag) const {
        return (bits & static_cast<std::uint32_t>(flag)) != 0;
    }
    friend constexpr GteFlags operator|(GteFlags a, GteFlags b) { return {a.bits | b.bits}; }
    constexpr bool operator==(const GteFlags&) const = default;
};

/// Indices for Gte::read() and Gte::write(): data registers from 0, control registers from 32. A matrix takes
/// five registers from the one named, and TR, BK and FC take three.
namespace gte_register {
inline constexpr int vxy0 = 0, vz0 = 1, vxy1 = 2, vz1 = 3, vxy2 = 4, vz2 = 5, rgbc = 6, otz = 7;
inline constexpr int ir0 = 8, ir1 = 9, ir2 = 10, ir3 = 11, sxy0 = 12, sxy1 = 13, sxy2 = 14, sxyp = 15;
inline constexpr int sz0 = 16, sz1 = 17, sz2 = 18, sz3 = 19, rgb0 = 20, rgb1 = 21, rgb2 = 22, res1 = 23;
inline constexpr int mac0 = 24, mac1 = 25, mac2 = 26, mac3 = 27, irgb = 28, orgb = 29, lzcs = 30, lzcr = 31;
inline constexpr int rt = 32, tr = 37, llm = 40, bk = 45, lcm = 48, fc = 53;
inline constexpr int ofx = 56, ofy = 57, h = 58, dqa = 59, dqb = 60, zsf3 = 61, zsf4 = 62, flag = 63;
inline constexpr int count = 64;
}  // namespace gte_register

namespace gte {

/// What a Gte stores: each register as a word, 16-bit ones already extended. Those that are worked out from
/// others (SXYP, IRGB, ORGB and LZCR) stay 0.
using Registers = std::array<std::uint32_t, gte_register::count>;

}  // namespace gte
}  // namespace rr::psx
