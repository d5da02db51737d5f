// Operations that Highway 1.0.3 lacks, or has only with checks that cost more than the operation. This is the
// one place for intrinsics. Each gives the same bits on every target.

#if defined(RETRORASTER_SIMD_MISSING_OPS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_SIMD_MISSING_OPS_INL
#undef RETRORASTER_SIMD_MISSING_OPS_INL
#else
#define RETRORASTER_SIMD_MISSING_OPS_INL
#endif

#include <array>
#include <cstdint>

#include <hwy/highway.h>

// RR_X86(operation, bytes, arguments...) is the intrinsic for vectors of that many bytes.
#undef RR_X86
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_SSE4
#define RR_X86(operation, bytes, ...)          \
    [&](auto... raw) HWY_ATTR {                \
        if constexpr ((bytes) == 16) {         \
            return _mm_##operation(raw...);    \
        } else if constexpr ((bytes) == 32) {  \
            return _mm256_##operation(raw...); \
        } else {                               \
            return _mm512_##operation(raw...); \
        }                                      \
    }(__VA_ARGS__)
#endif

HWY_BEFORE_NAMESPACE();
namespace rr::simd::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

template <class Floats>
using IntsLike = hn::Vec<hn::RebindToSigned<hn::DFromV<Floats>>>;

/// Rounds towards zero. NaN, and whatever does not fit, gives the lowest integer.
template <class Floats>
HWY_INLINE IntsLike<Floats> truncate_to_int(Floats value) {
#ifdef RR_X86
    return {RR_X86(cvttps_epi32, sizeof(value), value.raw)};
#else
    const hn::DFromV<Floats> d;
    const auto limit = hn::Set(d, 0x1p31F);
    return hn::ConvertTo(hn::RebindToSigned<decltype(d)>(),
                         hn::IfThenElse(hn::Abs(value) < limit, value, hn::Neg(limit)));
#endif
}

/// The same, rounding to the nearest integer, and ties to the even one.
template <class Floats>
HWY_INLINE IntsLike<Floats> round_to_int(Floats value) {
#ifdef RR_X86
    return {RR_X86(cvtps_epi32, sizeof(value), value.raw)};
#else
    // From 2^23 on, floats are whole numbers; adding it to a smaller one rounds the fraction away.
    const auto whole = hn::Set(hn::DFromV<Floats>(), 0x1p23F);
    const Floats size = hn::Abs(value);
    return truncate_to_int(hn::IfThenElse(size < whole, hn::CopySign((size + whole) - whole, value), value));
#endif
}

/// In each 16-bit lane, the sum of the products of the unsigned bytes of `a` and the signed bytes of `b`. The
/// sum must fit.
template <class Shorts>
HWY_INLINE Shorts multiply_add_bytes(Shorts a, Shorts b) {
#ifdef RR_X86
    return {RR_X86(maddubs_epi16, sizeof(a), a.raw, b.raw)};
#else
    const Shorts low_byte = hn::Set(hn::DFromV<Shorts>(), 0xFF);
    return (a & low_byte) * hn::ShiftRight<8>(hn::ShiftLeft<8>(b)) +
           (hn::ShiftRight<8>(a) & low_byte) * hn::ShiftRight<8>(b);
#endif
}

/// Clamps four vectors of 32-bit integers to bytes, and joins them into words, the first lowest.
template <class Ints>
HWY_INLINE Ints join_clamped_bytes(const std::array<Ints, 4>& values) {
    const hn::DFromV<Ints> d;
#ifdef RR_X86
    alignas(16) static constexpr std::array<std::int32_t, 4> transpose{0x0C080400, 0x0D090501, 0x0E0A0602,
                                                                       0x0F0B0703};
    const Ints first{RR_X86(packs_epi32, sizeof(Ints), values[0].raw, values[1].raw)};
    const Ints second{RR_X86(packs_epi32, sizeof(Ints), values[2].raw, values[3].raw)};
    const Ints bytes{RR_X86(packus_epi16, sizeof(Ints), first.raw, second.raw)};
    return hn::TableLookupBytes(bytes, hn::LoadDup128(d, transpose.data()));
#else
    const auto byte = [d](Ints value)
                          HWY_ATTR { return hn::Min(hn::Max(value, hn::Zero(d)), hn::Set(d, 0xFF)); };
    return byte(values[0]) | hn::ShiftLeft<8>(byte(values[1])) | hn::ShiftLeft<16>(byte(values[2])) |
           hn::ShiftLeft<24>(byte(values[3]));
#endif
}

/// For each set of `Lanes` lanes, the permutation that packs them to the front, or that spreads them back.
template <std::size_t Lanes, bool Spread>
alignas(64) inline constexpr auto lane_moves = [] {
    std::array<std::array<std::int32_t, Lanes>, std::size_t{1} << Lanes> table{};
    for (std::size_t set = 0; set < table.size(); ++set) {
        std::int32_t packed = 0;
        for (std::int32_t lane = 0; lane < static_cast<std::int32_t>(Lanes); ++lane) {
            if (((set >> lane) & 1) != 0) {
                table[set][Spread ? lane : packed] = Spread ? packed : lane;
                ++packed;
            }
        }
    }
    return table;
}();

template <bool Spread, class Words>
HWY_INLINE Words move_lanes(Words words, unsigned lanes) {
    const hn::DFromV<Words> d;
    const auto order =
        hn::Load(hn::RebindToSigned<decltype(d)>(), lane_moves<hn::MaxLanes(d), Spread>[lanes].data());
    return hn::TableLookupLanes(words, hn::IndicesFromVec(d, order));
}

/// Moves the lanes whose bits are set in `lanes` to the front, in order. There are at most eight, of 32 bits.
template <class Words>
HWY_INLINE Words pack_lanes(Words words, unsigned lanes) {
    return move_lanes<false>(words, lanes);
}

/// The inverse: moves the first lanes to those whose bits are set.
template <class Words>
HWY_INLINE Words spread_lanes(Words words, unsigned lanes) {
    return move_lanes<true>(words, lanes);
}

}  // namespace rr::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
