#pragma once

// Copies out of the EFB. Pixels go through the vertical filter, gamma, halving, the conversion to intensity
// and the format, in that order.

#include <array>
#include <cstdint>
#include <optional>

#include <retroraster/core/color.hpp>
#include <retroraster/core/geometry.hpp>
#include <retroraster/gx/texture_format.hpp>

namespace rr::gx {

/// What a copy keeps of each pixel. Channels are cut to their top bits, without rounding.
///
/// The low four bits are the hardware's number for the packing. Bit 4 reads depth as red over green over blue
/// in place of colour, and bit 5 turns red, green and blue into Y, U and V. Every combination works.
enum class CopyFormat : std::uint8_t {
    r4 = 0x00,
    ra4 = 0x02,
    ra8 = 0x03,
    rgb565 = 0x04,
    rgb5a3 = 0x05,
    rgba8 = 0x06,
    a8 = 0x07,
    r8 = 0x08,
    g8 = 0x09,
    b8 = 0x0A,
    rg8 = 0x0B,  ///< Red as intensity, green as alpha.
    gb8 = 0x0C,  ///< Green as intensity, blue as alpha.

    z4 = 0x10,
    z8 = 0x11,
    z24x8 = 0x16,
    z8_middle = 0x19,
    z8_low = 0x1A,
    z16 = 0x1B,      ///< The top byte as intensity, the middle one as alpha.
    z16_low = 0x1C,  ///< The middle byte as intensity, the low one as alpha.

    i4 = 0x20,  ///< Intensity is video luma, from 16 to 235.
    i8 = 0x21,
    ia4 = 0x22,
    ia8 = 0x23,
    yuva8 = 0x26,
};

/// From the hardware's fields. `packing` is from 0 to 12.
constexpr CopyFormat make_copy_format(int packing, bool depth, bool intensity) {
    return static_cast<CopyFormat>((packing & 0x0F) | (depth ? 0x10 : 0) | (intensity ? 0x20 : 0));
}
constexpr int packing_of(CopyFormat format) {
    return static_cast<int>(format) & 0x0F;
}
constexpr bool is_depth(CopyFormat format) {
    return (static_cast<int>(format) & 0x10) != 0;
}
constexpr bool is_intensity(CopyFormat format) {
    return (static_cast<int>(format) & 0x20) != 0;
}
constexpr bool is_valid(CopyFormat format) {
    return static_cast<int>(format) < 0x40 && packing_of(format) <= packing_of(CopyFormat::gb8);
}

/// The format of the texture that a copy makes.
constexpr TextureFormat texture_format_of(CopyFormat format) {
    const int packing = packing_of(format);
    if (packing <= packing_of(CopyFormat::rgba8)) {
        return static_cast<TextureFormat>(packing);
    }
    return packing <= packing_of(CopyFormat::b8) ? TextureFormat::i8 : TextureFormat::ia8;
}

/// Raises red, green and blue to the power of 1, 1/1.7 or 1/2.2. With the hardware's numbers.
enum class Gamma : std::uint8_t { none, gamma_1_7, gamma_2_2 };

/// A blend of each row with its neighbours, and then gamma. Neither touches alpha. The default does nothing.
struct CopyFilter {
    /// In 64ths, each up to 63: two for the row above, three for the row itself, two for the row below.
    std::array<std::uint8_t, 7> weights{0, 0, 21, 22, 21, 0, 0};
    /// The source's first and last rows stand in for the rows beyond them.
    bool clamp_top = true;
    bool clamp_bottom = true;
    Gamma gamma = Gamma::none;

    /// What games use against the flicker of an interlaced picture.
    static constexpr CopyFilter deflicker() { return {.weights = {8, 8, 10, 12, 10, 8, 8}}; }

    bool operator==(const CopyFilter&) const = default;
};

/// What the EFB is cleared to.
struct Clear {
    Rgba8 color{};
    std::uint32_t depth = 0xFFFFFF;  ///< 24 bits.

    bool operator==(const Clear&) const = default;
};

/// A copy into a texture, which takes the size of the source.
struct TextureCopy {
    /// The whole EFB if not given. Context refuses one that reaches beyond the EFB.
    std::optional<Rect> source{};
    CopyFormat format = CopyFormat::rgba8;
    /// Averages each 2x2 pixels into one texel. An odd last row or column is dropped, unless it is alone.
    bool half_scale = false;
    CopyFilter filter{};
    /// Clears the source afterwards, as far as the write masks for colour, alpha and depth allow.
    std::optional<Clear> clear{};

    bool operator==(const TextureCopy&) const = default;
};

/// A copy of the finished picture. The fields are those of TextureCopy.
struct DisplayCopy {
    std::optional<Rect> source{};
    CopyFilter filter{};
    std::optional<Clear> clear{};

    bool operator==(const DisplayCopy&) const = default;
};

}  // namespace rr::gx
