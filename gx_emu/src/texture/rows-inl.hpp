// Vectors of the words of a row.

#if defined(RETRORASTER_GX_ROWS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_GX_ROWS_INL
#undef RETRORASTER_GX_ROWS_INL
#else
#define RETRORASTER_GX_ROWS_INL
#endif

#include <array>
#include <cstdint>

#include <hwy/highway.h>

#include <retroraster/simd/halves-inl.hpp>

#include "vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::gx::HWY_NAMESPACE::rows {

using WordTag = hn::RebindToUnsigned<IntTag>;
using Words = hn::Vec<WordTag>;
inline constexpr WordTag words;

HWY_INLINE Words splat(std::uint32_t word) {
    return hn::Set(words, word);
}

/// Bits `First` to `First + Width - 1` of each word.
template <int First, int Width>
HWY_INLINE Words bits_at(Words word) {
    return hn::ShiftRight<First>(word) & splat((1U << Width) - 1);
}

/// The channels of colours, each from 0 to 255.
struct Channels {
    Words r;
    Words g;
    Words b;
    Words a;

    HWY_INLINE Channels operator+(const Channels& other) const {
        return {r + other.r, g + other.g, b + other.b, a + other.a};
    }
};

HWY_INLINE Channels split(Words color) {
    return {bits_at<0, 8>(color), bits_at<8, 8>(color), bits_at<16, 8>(color), hn::ShiftRight<24>(color)};
}

HWY_INLINE Words join(Words r, Words g, Words b, Words a) {
    return r | hn::ShiftLeft<8>(g) | hn::ShiftLeft<16>(b) | hn::ShiftLeft<24>(a);
}

/// Lanes of 16 bits, which hold two of a colour's channels at a time.
using HalfTag = hn::Repartition<std::uint16_t, WordTag>;
using Halves = hn::Vec<HalfTag>;
inline constexpr HalfTag halves;

HWY_INLINE Halves red_blue(Words color) {
    return hn::BitCast(halves, color & splat(0x00FF00FF));
}
HWY_INLINE Halves green_alpha(Words color) {
    return hn::ShiftRight<8>(hn::BitCast(halves, color));
}
HWY_INLINE Words joined(Halves even_channels, Halves odd_channels) {
    return hn::BitCast(words, even_channels | hn::ShiftLeft<8>(odd_channels));
}

/// Of the two vectors at `row`, the pixels in even and in odd columns.
HWY_INLINE Words evens(const std::uint32_t* row) {
    return hn::ConcatEven(words, hn::LoadU(words, row + lanes), hn::LoadU(words, row));
}
HWY_INLINE Words odds(const std::uint32_t* row) {
    return hn::ConcatOdd(words, hn::LoadU(words, row + lanes), hn::LoadU(words, row));
}

/// In each word, its lower half times `low` plus its upper half times `high`.
HWY_INLINE Words weigh_halves(Halves pairs, int low, int high) {
    const hn::RebindToSigned<HalfTag> d;
    return hn::BitCast(words, simd::HWY_NAMESPACE::multiply_add_halves(hn::BitCast(d, pairs), low, high));
}

inline constexpr int no_channel = 0x80;

/// The byte shuffle that makes each word of these `channels` of it.
HWY_INLINE Words picking(const std::array<int, 4>& channels) {
    alignas(16) static constexpr std::array<std::uint32_t, 4> word_starts{0, 0x04040404, 0x08080808,
                                                                          0x0C0C0C0C};
    return hn::LoadDup128(words, word_starts.data()) +
           splat(static_cast<std::uint32_t>(channels[0] | channels[1] << 8 | channels[2] << 16 |
                                            channels[3] << 24));
}

/// Writes `change` of each vector of `in` to `out`, which may be the same row.
template <class Change>
HWY_INLINE void transform(const std::uint32_t* in, int width, std::uint32_t* out, const Change& change) {
    for (int x = 0; x < width; x += lanes) {
        hn::StoreU(change(hn::LoadU(words, in + x)), words, out + x);
    }
}

}  // namespace rr::gx::HWY_NAMESPACE::rows
HWY_AFTER_NAMESPACE();

#endif
