// From a triangle to its fragments in one square of the EFB, with the early depth test.

#if defined(RETRORASTER_GX_RASTERIZE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_GX_RASTERIZE_INL
#undef RETRORASTER_GX_RASTERIZE_INL
#else
#define RETRORASTER_GX_RASTERIZE_INL
#endif

#include <retroraster/raster/coverage-inl.hpp>

#include "pixel/fragments-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::gx::HWY_NAMESPACE {

using RowTag = hn::RebindToUnsigned<SpotTag>;
using RectCoverage = raster::HWY_NAMESPACE::RectCoverage<RowTag>;
using EdgeCoverage = raster::HWY_NAMESPACE::EdgeCoverage<RowTag>;
inline constexpr hn::Repartition<std::uint8_t, SpotTag> spot_bytes;

/// Coverage is gone through by blocks of 4x2 pixels.
inline constexpr int block_width = 4;
inline constexpr unsigned blocks_across = Efb::square_side / block_width;

/// Regroups a word per row into a byte per block, in reading order. A block's upper row is its low four bits.
HWY_INLINE auto to_blocks(hn::Vec<RowTag> rows) {
    alignas(16) static constexpr std::array<std::uint8_t, 16> reading_order{0, 4,  1, 5,  2,  6,  3,  7,
                                                                            8, 12, 9, 13, 10, 14, 11, 15};
    const hn::Repartition<std::uint64_t, RowTag> d64;
    // The upper row's high nibbles trade places with the lower row's low ones.
    const auto pairs = hn::BitCast(d64, rows);
    const auto traded = (hn::ShiftRight<28>(pairs) ^ pairs) & hn::Set(d64, 0xF0F0F0F0);
    return hn::TableLookupBytes(hn::BitCast(spot_bytes, pairs ^ traded ^ hn::ShiftLeft<28>(traded)),
                                hn::LoadDup128(spot_bytes, reading_order.data()));
}

/// A square of the EFB within the tile.
struct SquarePlace {
    Point origin;
    std::uint32_t place;  ///< As in a Fragment.
    unsigned cell;
};

/// Calls `visit(cell, place, live)` for each vector of the square that has one of the pixels which
/// `rows_from(row)` gives. They lie within `rect`.
template <typename RowsFrom, typename Visit>
HWY_INLINE void for_each_spot(const SquarePlace& square, const RectCoverage& rect, const RowsFrom& rows_from,
                              const Visit& visit) {
    alignas(32) static constexpr std::array<std::int32_t, 8> lane_bits{0x01, 0x02, 0x10, 0x20,
                                                                       0x04, 0x08, 0x40, 0x80};
    constexpr unsigned parts = block_width / spot_width;
    for (int row = rect.top() & ~1; row < rect.bottom(); row += spot_lanes) {
        alignas(32) std::array<std::uint8_t, hn::MaxLanes(spot_bytes)> masks;
        const auto blocks = to_blocks(rows_from(row));
        hn::Store(blocks, spot_bytes, masks.data());
        const unsigned first_cell = square.cell + row / 2 * Fragment::columns;
        const std::uint32_t first_place = square.place + row * Efb::square_side;
        for (auto rest = static_cast<std::uint32_t>(ops::bits_of(spot_bytes, blocks != hn::Zero(spot_bytes)));
             rest != 0; rest &= rest - 1) {
            const auto block = static_cast<unsigned>(std::countr_zero(rest));
            for (unsigned part = 0; part < parts; ++part) {
                visit(first_cell + block / blocks_across * Fragment::columns + block % blocks_across * parts +
                          part,
                      first_place + (block * parts + part) * spot_lanes,
                      hn::TestBit(spot_ints(masks[block]), hn::Load(spot, &lane_bits[part * spot_lanes])));
            }
        }
    }
}

/// Adds the triangle's fragments at `out`, and returns their end.
template <DepthUse Use>
HWY_INLINE Fragment* rasterize(const Triangle& triangle, const SquarePlace& square,
                               const TileScratch& scratch, Target target, const DepthTest& depth_test,
                               Fragment* out) {
    const EdgeCoverage edges(triangle.edges, square.origin);
    if (edges.misses()) {
        return out;
    }
    const RectCoverage rect(triangle.bounds, square.origin);
    const Plane depth = triangle.planes()[PlaneLayout::depth];
    for_each_spot(
        square, rect, [&](int row) HWY_ATTR { return rect.rows(row) & edges.rows(row); },
        [&](unsigned cell, std::uint32_t place, SpotMask live) HWY_ATTR {
            const std::uint8_t pixels = pixels_of(
                depth_test.run<Use>(live, spot_of(scratch, cell).depth(depth), target.depths(place)));
            if (pixels != 0) {
 *out++ = {&triangle, place, static_cast<std::uint16_t>(cell), pixels};
}
        });
    return out;
}

}  // namespace rr::gx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
