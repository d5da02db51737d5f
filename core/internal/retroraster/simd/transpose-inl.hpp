// Moves values from one-item-per-lane vectors into one record per item.

#if defined(RETRORASTER_SIMD_TRANSPOSE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_SIMD_TRANSPOSE_INL
#undef RETRORASTER_SIMD_TRANSPOSE_INL
#else
#define RETRORASTER_SIMD_TRANSPOSE_INL
#endif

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

/// For each 32-bit lane i, writes a[i], b[i], c[i] and e[i] to the four values at `record_of(i)`.
template <class D, class RecordOf>
HWY_INLINE void store_records(D d, hn::Vec<D> a, hn::Vec<D> b, hn::Vec<D> c, hn::Vec<D> e,
                              const RecordOf& record_of) {
    const hn::Repartition<std::uint64_t, D> pairs;
    const auto ab_low = hn::BitCast(pairs, hn::InterleaveLower(d, a, b));
    const auto ab_high = hn::BitCast(pairs, hn::InterleaveUpper(d, a, b));
    const auto ce_low = hn::BitCast(pairs, hn::InterleaveLower(d, c, e));
    const auto ce_high = hn::BitCast(pairs, hn::InterleaveUpper(d, c, e));
    store_blocks(d, hn::BitCast(d, hn::InterleaveLower(pairs, ab_low, ce_low)), 0, record_of);
    store_blocks(d, hn::BitCast(d, hn::InterleaveUpper(pairs, ab_low, ce_low)), 1, record_of);
    store_blocks(d, hn::BitCast(d, hn::InterleaveLower(pairs, ab_high, ce_high)), 2, record_of);
    store_blocks(d, hn::BitCast(d, hn::InterleaveUpper(pairs, ab_high, ce_high)), 3, record_of);
}

}  // namespace rr::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
