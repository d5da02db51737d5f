// The arithmetic of a pixel: modulation, dither and the four blend modes.

#if defined(RETRORASTER_PSX_COLOR_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_PSX_COLOR_INL
#undef RETRORASTER_PSX_COLOR_INL
#else
#define RETRORASTER_PSX_COLOR_INL
#endif

#include <retroraster/dither_patterns.hpp>

#include "gpu/render/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::psx::HWY_NAMESPACE {

/// Red, green and blue, each in lanes of its own.
using Channels = std::array<Pixels, 3>;

inline constexpr hn::RebindToSigned<PixelTag> signed16;
using Dither = hn::Vec<hn::RebindToSigned<PixelTag>>;

/// What is added to 8-bit colours before they lose three bits, for the vector that starts in row `y`.
HWY_INLINE Dither dither_offsets(bool enabled, int y) {
    // Four rows of zeros, and then the pattern.
    alignas(32) static constexpr auto rows = [] {
        std::array<std::array<std::int16_t, block_size.width>, 8> table{};
        for (int entry = 0; entry < 4 * block_size.width; ++entry) {
            const int row = entry / block_size.width;
            table[4 + row][entry % block_size.width] = psx_dither_pattern[row][entry % 4];
        }
        return table;
    }();
    return hn::Load(signed16, rows[(enabled ? 4 : 0) + (y & 3)].data());
}

/// Dithers 8-bit colours, which may be too bright, into pixels without the mask bit.
HWY_INLINE Pixels quantize(const Channels& color, Dither dither) {
    const auto level = [dither](Pixels channel) HWY_ATTR {
        const auto reduced = hn::ShiftRight<3>(hn::BitCast(signed16, channel) + dither);
        return hn::BitCast(d16, hn::Min(hn::Max(reduced, hn::Zero(signed16)), hn::Set(signed16, 31)));
    };
    return level(color[0]) | hn::ShiftLeft<5>(level(color[1])) | hn::ShiftLeft<10>(level(color[2]));
}

/// Texel times colour / 128, as 8-bit colours.
HWY_INLINE Channels modulate(Pixels texel, const Channels& color) {
    const Pixels level_bits = splat(31);
    return {hn::ShiftRight<4>((texel & level_bits) * color[0]),
            hn::ShiftRight<4>((hn::ShiftRight<5>(texel) & level_bits) * color[1]),
            hn::ShiftRight<4>((hn::ShiftRight<10>(texel) & level_bits) * color[2])};
}

// Red and blue lie in different bytes of a pixel, so byte arithmetic clamps both at once.
inline constexpr Pixel red_and_blue = 0x7C1F;
inline constexpr Pixel green = 0x03E0;
inline constexpr hn::Repartition<std::uint8_t, PixelTag> d8;

HWY_INLINE Pixels add_clamped(Pixels back, Pixels front) {
    const Pixels outer = (back & splat(red_and_blue)) + (front & splat(red_and_blue));
    const Pixels inner = (back & splat(green)) + (front & splat(green));
    return hn::BitCast(d16, hn::Min(hn::BitCast(d8, outer), hn::BitCast(d8, splat(red_and_blue)))) |
           hn::Min(inner, splat(green));
}

HWY_INLINE Pixels subtract_clamped(Pixels back, Pixels front) {
    const auto outer = hn::SaturatedSub(hn::BitCast(d8, back & splat(red_and_blue)),
                                        hn::BitCast(d8, front & splat(red_and_blue)));
    return hn::BitCast(d16, outer) | hn::SaturatedSub(back & splat(green), front & splat(green));
}

/// The blended colour, without the mask bit.
HWY_INLINE Pixels blend(Blend mode, Pixels back, Pixels front) {
    constexpr Pixel upper_four_bits = 0x7BDE;  // Of each channel.
    constexpr Pixel lower_three_bits = 0x1CE7;
    switch (mode) {
    case Blend::average:
        return (back & front & splat(mask_bit - 1)) +
               hn::ShiftRight<1>((back ^ front) & splat(upper_four_bits));
    case Blend::add:
        return add_clamped(back, front);
    case Blend::subtract:
        return subtract_clamped(back, front);
    case Blend::add_quarter:
        return add_clamped(back, hn::ShiftRight<2>(front) & splat(lower_three_bits));
    default:
        return front & splat(mask_bit - 1);
    }
}

}  // namespace rr::psx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
