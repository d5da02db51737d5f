// Finds the last of the waiting fragments on each pixel, which is the only one to be shaded.

#if defined(RETRORASTER_GX_VISIBILITY_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_GX_VISIBILITY_INL
#undef RETRORASTER_GX_VISIBILITY_INL
#else
#define RETRORASTER_GX_VISIBILITY_INL
#endif

#include "pixel/interpolate-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::gx::HWY_NAMESPACE {

/// Hands out a tile's pixels to fragments, from the last drawn to the first.
class Claims {
public:
    HWY_INLINE Claims(TileScratch::Taken& taken, Size tile) : taken_(taken), open_(tile.width * tile.height) {
        std::fill_n(taken.begin(), (tile.height + 1) / 2, TileScratch::Taken::value_type{});
    }

    [[nodiscard]] bool any_open() const { return open_ > 0; }

    /// Leaves each fragment the pixels that no later one has. Returns those from the last that can have any.
    HWY_INLINE std::span<Fragment> take(std::span<Fragment> list) {
        constexpr std::size_t fragments_mostly_in_rows = 32;
        constexpr std::size_t between_checks = 4;
        std::size_t first = list.size();
        if (has_large_triangles(list, fragments_mostly_in_rows)) {
            while (first >= spot_lanes && any_open()) {
                if (take_if_in_a_row(&list[first - spot_lanes])) {
                    first -= spot_lanes;
                } else {
                    take_one(list[--first]);
                }
            }
        }
        while (first % between_checks != 0) {
            take_one(list[--first]);
        }
        while (first > 0 && any_open()) {
            for (std::size_t turn = 0; turn < between_checks; ++turn) {
                take_one(list[--first]);
            }
        }
        return list.subspan(first);
    }

private:
    HWY_INLINE void take_one(Fragment& fragment) {
        std::uint8_t& gone = taken_[fragment.row][fragment.column];
        const unsigned own = fragment.pixels;
        const unsigned before = gone;
        gone = static_cast<std::uint8_t>(before | own);
        fragment.pixels = static_cast<std::uint8_t>(own & ~before);
        open_ -= std::popcount(own & ~before);
    }

    /// For a vector of fragments, if they are side by side and of one triangle.
    HWY_INLINE bool take_if_in_a_row(Fragment* fragments) {
        auto* const words = reinterpret_cast<std::int32_t*>(fragments);
        const SpotInts all = hn::LoadU(spot, words);
        const SpotInts in_a_row =
            hn::Set(spot, std::bit_cast<std::int32_t>(*fragments)) + hn::ShiftLeft<8>(hn::Iota(spot, 0));
        if (!hn::AllTrue(spot, hn::ShiftRight<8>(all ^ in_a_row) == hn::Zero(spot))) {
            return false;
        }
        const hn::Rebind<std::uint8_t, SpotTag> bytes;
        std::uint8_t* const gone = &taken_[fragments->row][fragments->column];
        const auto before = hn::LoadU(bytes, gone);
        const auto own = hn::TruncateTo(bytes, hn::BitCast(hn::RebindToUnsigned<SpotTag>(), all));
        hn::StoreU(before | own, bytes, gone);
        hn::StoreU(hn::AndNot(hn::PromoteTo(spot, before), all), spot, words);
        std::uint64_t showing = 0;
        hn::StoreU(hn::AndNot(before, own), bytes, reinterpret_cast<std::uint8_t*>(&showing));
        open_ -= std::popcount(showing);
        return true;
    }

    TileScratch::Taken& taken_;
    int open_;  ///< How many pixels no fragment has yet.
};

/// Drops the empty ones of fragments that do not overlap, and sorts the others to fill queues with whole
/// ones.
HWY_INLINE std::span<Fragment> whole_first(std::span<Fragment> list, Fragment* aside) {
    if (list.size() < 2 * whole_run || !has_large_triangles(list)) {
        return {list.data(), drop_empty(list)};
    }
    const SpotInts all = spot_ints(all_pixels);
    Fragment* const aside_end = sift(list, aside, [&](SpotInts pixels) HWY_ATTR {
        return hn::And(pixels > hn::Zero(spot), pixels < all);
    });
    Fragment* const whole_end =
        sift(list, list.data(), [&](SpotInts pixels) HWY_ATTR { return pixels == all; });
    return {list.data(), std::copy(aside, aside_end, whole_end)};
}

}  // namespace rr::gx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
