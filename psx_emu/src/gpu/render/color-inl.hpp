// The arithmetic of a pixel: modulation, dither and the four blend modes.

#if defined(RETRORASTER_PSX_COLOR_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_PSX_COLOR_INL
#undef RETRORASTER_PSX_COLOR_INL
#else
#define RETRORASTER_PSX_COLOR_INL
#endif

#include <algorithm>

#include <retroraster/dither_patterns.hpp>

#include "gpu/render/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::psx::HWY_NAMESPACE {

/// Red, green and blue, each in lanes of its own.
using Channels = std::array<Pixels, 3>;

/// A texel times a colour is an 8-bit colour with this many fraction bits.
inline constexpr int modulated_bits = 4;

/// Dithers 8-bit colours with `FractionBits`, which may be too bright, into pixels without the mask bit.
template <int FractionBits>
class Quantizer {
public:
    explicit Quantizer(bool dithers) : rows_(&lifts[dithers ? 4 : 0]) {}

    /// For the vector that starts at row `row` of a block.
    [[nodiscard]] HWY_INLINE Pixels operator()(const Channels& color, unsigned block, int row) const {
        const Pixels lift = hn::Load(d16, rows_[(block_origin(block).y & 2) + row].data());
        const auto clamped = [lift](Pixels channel) HWY_ATTR {
            return hn::SaturatedSub(hn::SaturatedAdd(channel, lift), splat(headroom));
        };
        constexpr int dropped = 3 + FractionBits;
        const Pixels middle = FractionBits == 0 ? hn::ShiftLeft<2>(clamped(color[1]))
                                                : hn::ShiftRight<std::max(dropped - 5, 0)>(clamped(color[1]));
        return hn::ShiftRight<dropped>(clamped(color[0])) | (middle & splat(31 << 5)) |
               (hn::ShiftLeft<10 - dropped>(clamped(color[2])) & splat(31 << 10));
    }

private:
    using Row = std::array<std::uint16_t, block_size.width>;

    /// Adding this and taking it away again, both with saturation, clamps a colour at each end.
    static constexpr std::uint16_t headroom = 0x10000 - (0x100 << FractionBits);
    /// That, for four rows, and then the same with the dither pattern.
    alignas(32) static constexpr auto lifts = [] {
        std::array<Row, 8> table{};
        for (int entry = 0; entry < 4 * block_size.width; ++entry) {
            const int y = entry / block_size.width;
            table[y][entry % block_size.width] = headroom;
            table[4 + y][entry % block_size.width] =
                static_cast<std::uint16_t>(headroom + psx_dither_pattern[y][entry % 4] * (1 << FractionBits));
        }
        return table;
    }();

    const Row* rows_;
};

/// Texel times colour / 128, with modulated_bits.
HWY_INLINE Channels modulate(Pixels texel, const Channels& color) {
    const Pixels level_bits = splat(31);
    return {(texel & level_bits) * color[0], (hn::ShiftRight<5>(texel) & level_bits) * color[1],
            (hn::ShiftRight<10>(texel) & level_bits) * color[2]};
}

// Red and blue lie in different bytes of a pixel, so byte arithmetic clamps both at once.
inline constexpr Pixel red_and_blue = 0x7C1F;
inline constexpr Pixel green = 0x03E0;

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
template <Blend Mode>
HWY_INLINE Pixels blend(Pixels back, Pixels front) {
    constexpr Pixel upper_four_bits = 0x7BDE;  // Of each channel.
    constexpr Pixel lower_three_bits = 0x1CE7;
    if constexpr (Mode == Blend::average) {
        return (back & front & splat(mask_bit - 1)) +
               hn::ShiftRight<1>((back ^ front) & splat(upper_four_bits));
    } else if constexpr (Mode == Blend::subtract) {
        return subtract_clamped(back, front);
    } else {
        return add_clamped(back,
                           Mode == Blend::add ? front : hn::ShiftRight<2>(front) & splat(lower_three_bits));
    }
}

}  // namespace rr::psx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
