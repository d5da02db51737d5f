// Vectors of the words of a row.

#if defined(RETRORASTER_GX_ROWS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_GX_ROWS_INL
#undef RETRORASTER_GX_ROWS_INL
#else
#define RETRORASTER_GX_ROWS_INL
#endif

#include <cstdint>

#include <hwy/highway.h>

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
};

HWY_INLINE Channels split(Words color) {
    return {bits_at<0, 8>(color), bits_at<8, 8>(color), bits_at<16, 8>(color), hn::ShiftRight<24>(color)};
}

HWY_INLINE Words join(Words r, Words g, Words b, Words a) {
    return r | hn::ShiftLeft<8>(g) | hn::ShiftLeft<16>(b) | hn::ShiftLeft<24>(a);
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
