#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include <retroraster/core/bits.hpp>
#include <retroraster/psx/primitives.hpp>

namespace rr::psx {

/// How a primitive's colour is used. Without a texture, `raw` is one undithered colour.
enum class ColorSource : std::uint8_t { raw, flat, gouraud };

/// How a primitive finds its texels.
enum class Sampling : std::uint8_t {
    gather,
    /// A sprite whose texels lie side by side in VRAM as they do on screen, and so need no gather.
    in_rows,
    fine_affine,
    fine_perspective,
};

enum class Form : std::uint8_t { triangle, line, rectangle, fine };

/// One axis of the texture window: a coordinate becomes `(coordinate & keep) | force`.
struct WindowAxis {
    std::uint8_t keep = 0xFF;
    std::uint8_t force = 0;

    constexpr bool operator==(const WindowAxis&) const = default;
};

/// For u, and then for v.
using TexelWindow = std::array<WindowAxis, 2>;

/// Decodes GP0(E2), which counts in eights of texels.
constexpr TexelWindow texel_window(std::uint32_t word) {
    const auto axis = [](std::uint32_t bits) {
        const std::uint32_t mask = field<0, 5>(bits);
        return WindowAxis{static_cast<std::uint8_t>(~(mask * 8)),
                          static_cast<std::uint8_t>((field<10, 5>(bits) & mask) * 8)};
    };
    return {axis(word), axis(word >> 5)};
}

/// The state that a primitive is drawn with. It stays in the registers' own bit layouts, which the command
/// decoder, on its one thread, joins in a few instructions.
struct Material {
    // The bits of GP0(E1) are in their own places. Those that a primitive has no use for are 0.
    static constexpr std::uint32_t page_bits = 0x1F;
    static constexpr std::uint32_t blend_mode_bits = 3 << 5;
    static constexpr int depth_shift = 7;
    static constexpr std::uint32_t texture_bits = page_bits | (3 << depth_shift);
    static constexpr std::uint32_t dither_bit = 1 << 9;
    static constexpr int mask_setting_shift = 10;  ///< The two bits of GP0(E6).
    static constexpr std::uint32_t checks_mask_bit = 2 << mask_setting_shift;
    static constexpr std::uint32_t blends_bit = 1 << 12;
    static constexpr std::uint32_t textured_bit = 1 << 13;
    static constexpr std::uint32_t has_edges_bit = 1 << 15;
    static constexpr int color_shift = 16;
    static constexpr int sampling_shift = 18;
    static constexpr std::uint32_t tests_depth_bit = 1 << 20;
    static constexpr std::uint32_t writes_depth_bit = 1 << 21;
    /// A rectangle that resets the depth plane, and has no colour.
    static constexpr std::uint32_t clears_depth_bit = 1 << 22;
    static constexpr int form_shift = 23;

    static constexpr std::uint32_t background_bits = blends_bit | checks_mask_bit;
    static constexpr std::uint32_t depth_plane_bits = tests_depth_bit | writes_depth_bit | clears_depth_bit;
    /// What the pixel kernels go by. Primitives that agree in these can be drawn together.
    static constexpr std::uint32_t style_bits = (tests_depth_bit - 1) & ~(page_bits | has_edges_bit);

    std::uint32_t bits = 0;

    [[nodiscard]] constexpr Form form() const { return field<form_shift, 2, Form>(bits); }
    [[nodiscard]] constexpr Material style() const { return {bits & style_bits}; }

    /// Pages are numbered across VRAM, then down.
    [[nodiscard]] constexpr std::uint32_t page() const { return field<0, 5>(bits); }
    [[nodiscard]] constexpr Point page_origin() const {
        return {field<0, 4, int>(bits) * page_grid.width, field<4, 1, int>(bits) * page_grid.height};
    }
    /// Documented: the reserved value 3 acts as 15 bits.
    [[nodiscard]] constexpr TextureDepth depth() const {
        return std::min(field<depth_shift, 2, TextureDepth>(bits), TextureDepth::bits15);
    }
    [[nodiscard]] constexpr bool has_palette() const {
        return (bits & (textured_bit | (2 << depth_shift))) == textured_bit;
    }
    /// If it has one.
    [[nodiscard]] constexpr std::uint16_t palette_size() const {
        return static_cast<std::uint16_t>(16 << (4 * field<depth_shift, 1>(bits)));
    }
    [[nodiscard]] constexpr Blend blend() const {
        return (bits & blends_bit) != 0 ? field<5, 2, Blend>(bits) : Blend::opaque;
    }
    [[nodiscard]] constexpr bool dither() const { return (bits & dither_bit) != 0; }
    [[nodiscard]] constexpr bool sets_mask() const { return bit<mask_setting_shift>(bits); }
    [[nodiscard]] constexpr bool checks_mask() const { return (bits & checks_mask_bit) != 0; }
    [[nodiscard]] constexpr bool textured() const { return (bits & textured_bit) != 0; }
    [[nodiscard]] constexpr Sampling sampling() const { return field<sampling_shift, 2, Sampling>(bits); }
    [[nodiscard]] constexpr bool has_edges() const { return (bits & has_edges_bit) != 0; }
    [[nodiscard]] constexpr ColorSource color() const { return field<color_shift, 2, ColorSource>(bits); }

    [[nodiscard]] constexpr bool is_fine() const { return sampling() >= Sampling::fine_affine; }
    [[nodiscard]] constexpr bool tests_depth() const { return (bits & tests_depth_bit) != 0; }
    [[nodiscard]] constexpr bool writes_depth() const { return (bits & writes_depth_bit) != 0; }
    [[nodiscard]] constexpr bool has_depth() const { return tests_depth() || writes_depth(); }
    [[nodiscard]] constexpr bool clears_depth() const { return (bits & clears_depth_bit) != 0; }

    [[nodiscard]] constexpr bool is_one_color() const { return !textured() && color() == ColorSource::raw; }
    /// Whether the result depends on the pixel that was there.
    [[nodiscard]] constexpr bool reads_background() const { return (bits & background_bits) != 0; }

    constexpr bool operator==(const Material&) const = default;
};

}  // namespace rr::psx
