#pragma once

// Indirect texturing: one texture's texels offset the coordinates of another. An indirect stage samples the
// first, and any TEV stage can then use its alpha, blue and green as the offsets s, t and u.

#include <array>
#include <cstdint>

#include <retroraster/core/fixed.hpp>

namespace rr::gx {

inline constexpr int max_indirect_stages = 4;
inline constexpr int max_indirect_matrices = 3;

struct IndirectStage {
    std::uint8_t texcoord = 0;
    std::uint8_t texture = 0;  ///< A texture unit.
    /// The coordinate is divided by two to this power, up to 8, so that it can serve a larger texture too.
    std::uint8_t shrink_s = 0;
    std::uint8_t shrink_t = 0;

    bool operator==(const IndirectStage&) const = default;
};

/// Turns (s, t, u) into an offset in texels: the product, times two to the power `exponent`.
struct IndirectMatrix {
    /// From -1 to just under 1.
    using Element = Fixed<10, std::int16_t>;

    std::array<std::array<Element, 3>, 2> rows{};
    int exponent = 0;  ///< From -17 to 14.

    /// The nearest that the hardware can hold. Throws Error if an element is not finite or is too large.
    static IndirectMatrix of(const std::array<std::array<float, 3>, 2>& rows);

    bool operator==(const IndirectMatrix&) const = default;
};

/// How many of each channel's top bits are the offset. The others are the bump alpha; of 8, the top five.
enum class IndirectFormat : std::uint8_t { bits8, bits5, bits4, bits3 };

enum class IndirectMatrixKind : std::uint8_t {
    off,       ///< No offset.
    constant,  ///< The IndirectMatrix.
    scale_s,   ///< The stage's own coordinate times s / 256. Only the matrix's exponent is used.
    scale_t,
};

/// Wraps the stage's own coordinate before the offset is added. `zero` leaves only the offset.
enum class IndirectWrap : std::uint8_t { off, at256, at128, at64, at32, at16, zero };

/// The offset whose spare bits become the rasterized bump alpha.
enum class BumpAlpha : std::uint8_t { off, s, t, u };

/// What one TEV stage does to its texture coordinate. The default is nothing.
struct IndirectLookup {
    std::uint8_t stage = 0;
    IndirectFormat format = IndirectFormat::bits8;
    /// For s, t and u: add -128 to 8 bits, or 1 to fewer.
    std::array<bool, 3> bias{};
    IndirectMatrixKind kind = IndirectMatrixKind::off;
    std::uint8_t matrix = 0;
    IndirectWrap wrap_s = IndirectWrap::off;
    IndirectWrap wrap_t = IndirectWrap::off;
    bool add_previous = false;  ///< Adds the coordinate that the stage before ended with.
    BumpAlpha bump_alpha = BumpAlpha::off;

    bool operator==(const IndirectLookup&) const = default;
};

}  // namespace rr::gx
