// Moves values between one-item-per-lane vectors and one record per item.

#if defined(RETRORASTER_SIMD_TRANSPOSE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_SIMD_TRANSPOSE_INL
#undef RETRORASTER_SIMD_TRANSPOSE_INL
#else
#define RETRORASTER_SIMD_TRANSPOSE_INL
#endif

#include <array>
#include <cstddef>
#include <cstdint>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace rr::simd::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// Stores each group of four lanes at `record_of(lane)`, `record_of(lane + 4)` and so on.
template <class D, class RecordOf>
HWY_INLINE void store_blocks(D d, hn::Vec<D> blocks, std::size_t lane, const RecordOf& record_of) {
    if constexpr (hn::MaxLanes(D{}) == 4) {
        hn::StoreU(blocks, d, record_of(lane));
    } else {
        const hn::Half<D> half;
        store_blocks(half, hn::LowerHalf(half, blocks), lane, record_of);
        store_blocks(half, hn::UpperHalf(half, blocks), lane + hn::MaxLanes(half), record_of);
    }
}

/// Fills each 128-bit block i from `block_at(first + i)`, which needs no alignment.
template <class D, class BlockAt>
HWY_INLINE hn::Vec<D> load_blocks(D d, const BlockAt& block_at, std::size_t first = 0) {
    constexpr std::size_t blocks = hn::MaxLanes(D{}) * sizeof(hn::TFromD<D>) / 16;
    if constexpr (blocks == 1) {
        return hn::LoadU(d, block_at(first));
    } else {
        const hn::Half<D> half;
        return hn::Combine(d, load_blocks(half, block_at, first + blocks / 2),
                           load_blocks(half, block_at, first));
    }
}

/// Transposes the 4x4 matrix of 32-bit lanes in each block.
template <class D>
HWY_INLINE std::array<hn::Vec<D>, 4> transposed(D d, const std::array<hn::Vec<D>, 4>& rows) {
    const hn::Repartition<std::uint64_t, D> pairs;
    const auto ab_low = hn::BitCast(pairs, hn::InterleaveLower(d, rows[0], rows[1]));
    const auto ab_high = hn::BitCast(pairs, hn::InterleaveUpper(d, rows[0], rows[1]));
    const auto ce_low = hn::BitCast(pairs, hn::InterleaveLower(d, rows[2], rows[3]));
    const auto ce_high = hn::BitCast(pairs, hn::InterleaveUpper(d, rows[2], rows[3]));
    return {hn::BitCast(d, hn::InterleaveLower(pairs, ab_low, ce_low)),
            hn::BitCast(d, hn::InterleaveUpper(pairs, ab_low, ce_low)),
            hn::BitCast(d, hn::InterleaveLower(pairs, ab_high, ce_high)),
            hn::BitCast(d, hn::InterleaveUpper(pairs, ab_high, ce_high))};
}

/// For each 32-bit lane i, writes a[i], b[i], c[i] and e[i] to the four values at `record_of(i)`.
template <class D, class RecordOf>
HWY_INLINE void store_records(D d, hn::Vec<D> a, hn::Vec<D> b, hn::Vec<D> c, hn::Vec<D> e,
                              const RecordOf& record_of) {
    const auto records = transposed(d, {a, b, c, e});
    store_blocks(d, records[0], 0, record_of);
    store_blocks(d, records[1], 1, record_of);
    store_blocks(d, records[2], 2, record_of);
    store_blocks(d, records[3], 3, record_of);
}

/// The inverse: lane i of the four vectors holds the four values at `record_of(i)`.
template <class D, class RecordOf>
HWY_INLINE std::array<hn::Vec<D>, 4> load_records(D d, const RecordOf& record_of) {
    const auto every_fourth = [&](std::size_t first) HWY_ATTR {
        return load_blocks(d, [&](std::size_t block) HWY_ATTR { return record_of(4 * block + first); });
    };
    return transposed(d, {every_fourth(0), every_fourth(1), every_fourth(2), every_fourth(3)});
}

}  // namespace rr::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
