// The rasterizer's coverage, regrouped by blocks.

#if defined(RETRORASTER_PSX_BLOCK_COVERAGE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_PSX_BLOCK_COVERAGE_INL
#undef RETRORASTER_PSX_BLOCK_COVERAGE_INL
#else
#define RETRORASTER_PSX_BLOCK_COVERAGE_INL
#endif

#include <retroraster/raster/coverage-inl.hpp>
#include <retroraster/simd/compress-inl.hpp>

#include "gpu/render/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::psx::HWY_NAMESPACE {

using RowTag = hn::RebindToUnsigned<WideTag>;
using RectCoverage = raster::HWY_NAMESPACE::RectCoverage<RowTag>;

/// A vector holds the coverage of this many rows, or of twice as many blocks.
inline constexpr int rows_per_step = hn::MaxLanes(RowTag{});
inline constexpr int blocks_per_row = BlockMasks::count / tile_side;

/// Regroups a word per row into a 16-bit mask per block.
HWY_INLINE Pixels to_blocks(hn::Vec<RowTag> rows) {
    alignas(16) static constexpr std::array<std::uint8_t, 16> pair_rows{0, 4,  1, 5,  2,  6,  3,  7,
                                                                        8, 12, 9, 13, 10, 14, 11, 15};
    return hn::BitCast(d16,
                       hn::TableLookupBytes(hn::BitCast(d8, rows), hn::LoadDup128(d8, pair_rows.data())));
}

/// Calls `visit(first_block, masks)` with the pixels of a primitive, a vector of blocks at a time. It was the
/// last to be set up in its lane.
template <typename Visit>
HWY_INLINE void for_each_band(const Primitives& primitives, std::size_t slot, std::size_t lane,
                              const Visit& visit) {
    const int top = primitives.top[slot];
    for (int row = 0, height = primitives.height[slot]; row < height; row += rows_per_step) {
        visit((top + row) * blocks_per_row,
              to_blocks(hn::BitCast(RowTag(), hn::Load(d32, &primitives.rows[lane][row]))));
    }
}

/// Queues its fragments, less the `hidden` pixels, and returns how many there are.
HWY_INLINE std::size_t cover(const Primitives& primitives, std::size_t slot, const BlockMasks& hidden,
                             FragmentQueue& queue) {
    const std::size_t before = queue.count;
    std::size_t count = before;
    for_each_band(primitives, slot, slot % rows_per_step, [&](int first_block, Pixels masks) HWY_ATTR {
        const Pixels visible = hn::AndNot(hn::LoadU(d16, &hidden.masks[first_block]), masks);
        const Pixels names = hn::Iota(d16, 0) + splat(static_cast<std::uint16_t>(first_block + (slot << 8)));
        const auto append = [&](Pixels halves) HWY_ATTR {
            const Wide fragments = hn::BitCast(d32, halves);
            const auto wanted = (fragments & hn::Set(d32, 0xFFFF)) > hn::Zero(d32);
            hn::StoreU(hn::BitCast(d8, simd::HWY_NAMESPACE::compressed(d32, fragments, wanted)), d8,
                       reinterpret_cast<std::uint8_t*>(&queue.fragments[count]));
            count += hn::CountTrue(d32, wanted);
        };
        append(hn::InterleaveLower(d16, visible, names));
        append(hn::InterleaveUpper(d16, visible, names));
    });
    queue.count = count;
    return count - before;
}

/// A primitive is convex, so its first and last rows tell.
HWY_INLINE bool covers_tile(const Primitives& primitives, std::size_t slot) {
    const auto& rows = primitives.rows[slot % rows_per_step];
    return primitives.height[slot] == tile_side && (rows.front() & rows.back()) == -1;
}

/// Quicker than the string instruction that g++ makes of `BlockMasks{}`.
HWY_INLINE BlockMasks no_pixels() {
    BlockMasks none;
    for (std::size_t first = 0; first < none.masks.size(); first += hn::Lanes(d16)) {
        hn::Store(hn::Zero(d16), d16, &none.masks[first]);
    }
    return none;
}

/// The pixels of the tile at `origin` that are outside `bounds`, which touches it, or in the skipped `rows`.
HWY_INLINE BlockMasks outside(const Rect& bounds, SkippedRows rows, Point origin) {
    constexpr std::array<std::uint16_t, 3> skipped_bits{0x0000, 0x00FF, 0xFF00};
    const Pixels skipped = splat(skipped_bits[static_cast<std::size_t>(rows)]);
    const RectCoverage reach(raster::Bounds::of(bounds), origin);
    BlockMasks result = no_pixels();
    for (int row = 0; row < tile_side; row += rows_per_step) {
        const int first = row * blocks_per_row;
        hn::Store(hn::Not(to_blocks(reach.rows(row))) | skipped, d16, &result.masks[first]);
    }
    return result;
}

/// Those that nothing in the batch may draw.
HWY_INLINE BlockMasks out_of_reach(const RenderInput& input, Point origin) {
    return outside(input.bounds, input.skipped_rows, origin);
}

HWY_INLINE bool is_whole_tile(const BlockMasks& pixels) {
    Pixels common = splat(0xFFFF);
    for (std::size_t first = 0; first < BlockMasks::count; first += hn::Lanes(d16)) {
        common &= hn::Load(d16, &pixels.masks[first]);
    }
    return hn::AllTrue(d16, common == splat(0xFFFF));
}

}  // namespace rr::psx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
