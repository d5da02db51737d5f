// The rasterizer's coverage, regrouped by blocks.

#if defined(RETRORASTER_PSX_BLOCK_COVERAGE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_PSX_BLOCK_COVERAGE_INL
#undef RETRORASTER_PSX_BLOCK_COVERAGE_INL
#else
#define RETRORASTER_PSX_BLOCK_COVERAGE_INL
#endif

#include <retroraster/raster/coverage-inl.hpp>
#include <retroraster/simd/masks-inl.hpp>

#include "gpu/render/color-inl.hpp"
#include "gpu/render/tile_renderer.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::psx::HWY_NAMESPACE {

using RowTag = hn::RebindToUnsigned<WideTag>;
using RectCoverage = raster::HWY_NAMESPACE::RectCoverage<RowTag>;
using EdgeCoverage = raster::HWY_NAMESPACE::EdgeCoverage<RowTag>;
using simd::HWY_NAMESPACE::bits_of;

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

/// Fills in the pixels of `fragment.primitive` in the tile at `origin` that are not `hidden`.
HWY_INLINE void cover(const Batch& batch, Point origin, const BlockMasks& hidden, Fragment& fragment) {
    const Primitive& primitive = batch.primitives[fragment.primitive];
    const RectCoverage rect(primitive.bounds, origin);
    std::uint64_t blocks = 0;
    const auto collect = [&](const auto& rows_from) HWY_ATTR {
        for (int row = rect.top() & -rows_per_step; row < rect.bottom(); row += rows_per_step) {
            const int first = row * blocks_per_row;
            const Pixels visible = hn::AndNot(hn::Load(d16, &hidden.masks[first]), to_blocks(rows_from(row)));
            hn::Store(visible, d16, &fragment.pixels.masks[first]);
            blocks |= bits_of(d16, visible != hn::Zero(d16)) << first;
        }
    };
    if (!primitive.material.has_edges()) {
        collect([&](int row) HWY_ATTR { return rect.rows(row); });
    } else if (const EdgeCoverage edges(batch.edges[fragment.primitive], origin); !edges.misses()) {
        collect([&](int row) HWY_ATTR { return rect.rows(row) & edges.rows(row); });
    }
    fragment.blocks = blocks;
}

/// The pixels of the tile at `origin` that are outside `bounds`, which touches it, or in the skipped `rows`.
HWY_INLINE BlockMasks outside(const Rect& bounds, SkippedRows rows, Point origin) {
    constexpr std::array<std::uint16_t, 3> skipped_bits{0x0000, 0x00FF, 0xFF00};
    const Pixels skipped = splat(skipped_bits[static_cast<std::size_t>(rows)]);
    const RectCoverage reach(raster::Bounds::of(bounds), origin);
    BlockMasks result;
    for (int row = 0; row < tile_side; row += rows_per_step) {
        const int first = row * blocks_per_row;
        hn::Store(hn::Not(to_blocks(reach.rows(row))) | skipped, d16, &result.masks[first]);
    }
    return result;
}

/// Those that nothing in the batch may draw.
HWY_INLINE BlockMasks out_of_reach(const RenderInput& input, Point origin) {
    return outside(input.bounds, input.batch.skipped_rows, origin);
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
