// What the EFB's formats keep of a colour. Colours are Rgba8 as words, and are kept widened to 8 bits.

#if defined(RETRORASTER_GX_FORMATS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_GX_FORMATS_INL
#undef RETRORASTER_GX_FORMATS_INL
#else
#define RETRORASTER_GX_FORMATS_INL
#endif

#include <retroraster/dither_patterns.hpp>

#include "pixel/fragments-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::gx::HWY_NAMESPACE {

/// For RGBA6 and RGB565.
template <EfbFormat Format>
class Quantizer {
public:
    HWY_INLINE explicit Quantizer(bool dither) : dithered_(spot_ints(dither ? color_bits : 0)) {
        // Measured for RGBA6: a 2x2 Bayer matrix, on colour alone. That five bits take it doubled is a guess.
        pattern_ = hn::LoadDup128(spot, gx_dither_pattern.data()) * spot_ints(six + 2 * five) & dithered_;
    }

    HWY_INLINE SpotInts operator()(SpotInts color) const {
        // Taking the top bits away first makes room for the pattern, so no channel carries into the next.
        const SpotInts dithered = color - top_bits(color, dithered_) + pattern_;
        const SpotInts kept = dithered & spot_ints(~(six * 3 | five * 7));
        return kept | top_bits(kept, spot_ints(~0U));
    }

private:
    // The lowest bit of each channel that has so many.
    static constexpr std::uint32_t six = Format == EfbFormat::rgba6 ? 0x01010101 : 0x00000100;
    static constexpr std::uint32_t five = Format == EfbFormat::rgba6 ? 0 : 0x00010001;

    /// The top bits of those `channels`, in the place of the low ones that the format lacks.
    static HWY_INLINE SpotInts top_bits(SpotInts color, SpotInts channels) {
        const SpotInts of_six = hn::ShiftRight<6>(color) & (channels & spot_ints(six * 3));
        return five == 0 ? of_six : of_six | (hn::ShiftRight<5>(color) & (channels & spot_ints(five * 7)));
    }

    SpotInts dithered_;
    SpotInts pattern_;
};

/// A colour as the format keeps it, without dither.
HWY_INLINE SpotInts kept_by(EfbFormat format, SpotInts color) {
    if (format == EfbFormat::rgba6) {
        return Quantizer<EfbFormat::rgba6>(false)(color);
    }
    return (format == EfbFormat::rgb8 ? color : Quantizer<EfbFormat::rgb565>(false)(color)) |
           spot_ints(alpha_bits);
}

/// A pixel's 24 bits hold its channels from red, in the top bits, on. RGB565 is taken to lie as RGB8 does.
HWY_FLATTEN inline void reinterpret_square(Efb::Square& square, EfbFormat from, EfbFormat to) {
    const int from_bits = from == EfbFormat::rgba6 ? 6 : 8;
    const int to_bits = to == EfbFormat::rgba6 ? 6 : 8;
    auto* const colors = reinterpret_cast<std::int32_t*>(square.colors.data());
    for (std::size_t first = 0; first < square.colors.size(); first += spot_lanes) {
        const SpotInts before = hn::Load(spot, colors + first);
        SpotInts raw = hn::Zero(spot);
        for (int channel = 0; channel < 24 / from_bits; ++channel) {
            raw =
                hn::ShiftLeftSame(raw, from_bits) |
                (hn::ShiftRightSame(before, 8 * channel + 8 - from_bits) & spot_ints((1U << from_bits) - 1));
        }
        SpotInts after = hn::Zero(spot);
        for (int channel = 0; channel < 24 / to_bits; ++channel) {
            const SpotInts level =
                hn::ShiftRightSame(raw, 24 - to_bits * (channel + 1)) & spot_ints((1U << to_bits) - 1);
            after |= hn::ShiftLeftSame(level, 8 * channel + 8 - to_bits);
        }
        hn::Store(kept_by(to, after), spot, colors + first);
    }
}

}  // namespace rr::gx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
