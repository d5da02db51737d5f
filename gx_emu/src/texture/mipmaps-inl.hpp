// Makes a mipmap from the level before it.

#if defined(RETRORASTER_GX_MIPMAPS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_GX_MIPMAPS_INL
#undef RETRORASTER_GX_MIPMAPS_INL
#else
#define RETRORASTER_GX_MIPMAPS_INL
#endif

#include "texture/rows-inl.hpp"
#include "texture/texel_kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::gx::HWY_NAMESPACE::rows {

/// The sums over 2x2 texels, from `upper` and `lower` on. If `Weighted`, colours are times their alpha.
template <bool Weighted>
HWY_INLINE Channels quad_sums(const std::uint32_t* upper, const std::uint32_t* lower) {
    Channels sums{splat(0), splat(0), splat(0), splat(0)};
    for (const Words texels : {evens(upper), odds(upper), evens(lower), odds(lower)}) {
        const auto [r, g, b, a] = split(texels);
        sums = sums + (Weighted ? Channels{r * a, g * a, b * a, a} : Channels{r, g, b, a});
    }
    return sums;
}

/// Rounded to nearest. Sums are below 2^22 and means below 256, so floats are exact enough.
HWY_INLINE Words rounded_mean(Words sum, Words count) {
    const hn::RebindToSigned<WordTag> signed_words;
    const auto real = [&](Words whole) HWY_ATTR {
        return hn::ConvertTo(hn::RebindToFloat<WordTag>(), hn::BitCast(signed_words, whole));
    };
    return hn::BitCast(words,
                       hn::ConvertTo(signed_words, real(sum + hn::ShiftRight<1>(count)) / real(count)));
}

/// `sums` where they have weight, and else `others`.
HWY_INLINE Channels unless_weightless(const Channels& sums, const Channels& others) {
    const auto none = sums.a == splat(0);
    return {hn::IfThenElse(none, others.r, sums.r), hn::IfThenElse(none, others.g, sums.g),
            hn::IfThenElse(none, others.b, sums.b), hn::IfThenElse(none, others.a, sums.a)};
}

/// A transparent texel takes its colour from the eight around it, so that filtering shows no fringe.
HWY_FLATTEN inline void shrink(const MipmapRows& in, int width, int count, bool alpha_is_opacity,
                               std::uint32_t* out) {
    for (int x = 0; x < width; x += lanes) {
        const Channels plain = quad_sums<false>(in[2] + 2 * x, in[3] + 2 * x);
        Channels sums{plain.r, plain.g, plain.b, splat(count)};
        if (alpha_is_opacity) {
            Channels weighted = quad_sums<true>(in[2] + 2 * x, in[3] + 2 * x);
            if (!hn::AllFalse(words, weighted.a == splat(0))) {
                Channels around{splat(0), splat(0), splat(0), splat(0)};
                for (int quad = 0; quad < 9; ++quad) {
                    const int left = 2 * (x + quad % 3 - 1);
                    around = around + quad_sums<true>(in[quad / 3 * 2] + left, in[quad / 3 * 2 + 1] + left);
                }
                weighted = unless_weightless(weighted, unless_weightless(around, sums));
            }
            sums = weighted;
        }
        hn::StoreU(join(rounded_mean(sums.r, sums.a), rounded_mean(sums.g, sums.a),
                        rounded_mean(sums.b, sums.a), rounded_mean(plain.a, splat(count))),
                   words, out + x);
    }
}

}  // namespace rr::gx::HWY_NAMESPACE::rows
HWY_AFTER_NAMESPACE();

#endif
