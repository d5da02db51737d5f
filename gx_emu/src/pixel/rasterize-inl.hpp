// From a triangle to its fragments in one tile, with the early depth test.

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

/// Regroups a word per row into a byte per block, in reading order.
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

/// A vector of the tile, by its column and row, and which of its lanes are covered.
struct CoveredSpot {
    unsigned column;
    unsigned row;
    SpotMask live;
};

/// Calls `visit(CoveredSpot)` for the blocks whose bits are set in `wanted`. They are `Across` to a row, and
/// the first is at `origin` from the tile's corner.
template <unsigned Across, typename Visit>
HWY_INLINE void for_each_block(const std::uint8_t* blocks, std::uint32_t wanted, Point origin,
                               const Visit& visit) {
    alignas(32) static constexpr std::array<std::int32_t, 8> lane_bits{0x01, 0x02, 0x10, 0x20,
                                                                       0x04, 0x08, 0x40, 0x80};
    constexpr unsigned parts = block_size.width / spot_width;
    const auto first_column = static_cast<unsigned>(origin.x >> std::countr_zero(unsigned{spot_width}));
    const auto first_row = static_cast<unsigned>(origin.y >> 1);
    for (; wanted != 0; wanted &= wanted - 1) {
        const auto block = static_cast<unsigned>(std::countr_zero(wanted));
        const SpotInts pixels = hn::BitCast(spot, hn::Set(spot_bytes, blocks[block]));
        for (unsigned part = 0; part < parts; ++part) {
            visit(
                CoveredSpot{first_column + block % Across * parts + part, first_row + block / Across,
                            hn::TestBit(pixels, hn::Load(spot, &lane_bits[std::size_t{part} * spot_lanes]))});
        }
    }
}

/// The same for the pixels that `rows_from(row)` gives within `rect`, in the square at `origin` from the
/// corner.
template <typename RowsFrom, typename Visit>
HWY_INLINE void for_each_in_square(Point origin, const RectCoverage& rect, const RowsFrom& rows_from,
                                   const Visit& visit) {
    for (int row = rect.top() & ~1; row < rect.bottom(); row += spot_lanes) {
        alignas(32) std::array<std::uint8_t, hn::MaxLanes(spot_bytes)> stored;
        const auto blocks = to_blocks(rect.rows(row) & rows_from(row));
        hn::Store(blocks, spot_bytes, stored.data());
        const auto covered =
            static_cast<std::uint32_t>(ops::bits_of(spot_bytes, blocks != hn::Zero(spot_bytes)));
        for_each_block<Efb::square_side / block_size.width>(stored.data(), covered, origin + Point{0, row},
                                                            visit);
    }
}

/// The same for the part of a triangle's stamp that lies in `tile`, a whole number of blocks.
template <typename Visit>
HWY_INLINE void for_each_in_stamp(const Triangle& triangle, const Rect& tile, const Visit& visit) {
    const Point origin{(triangle.bounds.left & -block_size.width) - tile.left,
                       (triangle.bounds.top & -block_size.height) - tile.top};
    // How many blocks stick out on one side.
    const auto outside = [](int pixels, unsigned block) {
        return std::min<unsigned>(std::max(pixels, 0) / block, Stamp::blocks_across);
    };
    const unsigned columns = (0xFU << outside(-origin.x, block_size.width)) &
                             (0xFU >> outside(origin.x + Stamp::size.width - tile.width(), block_size.width));
    const unsigned rows =
        (0xFFFFU << (4 * outside(-origin.y, block_size.height))) &
        (0xFFFFU >> (4 * outside(origin.y + Stamp::size.height - tile.height(), block_size.height)));
    const hn::Full128<std::uint8_t> d;
    const std::uint8_t* const blocks = triangle.stamp.blocks.data();
    const auto covered = static_cast<std::uint32_t>(ops::bits_of(d, hn::Load(d, blocks) != hn::Zero(d)));
    for_each_block<Stamp::blocks_across>(blocks, covered & (columns * 0x1111) & rows, origin, visit);
}

/// Calls `visit(origin)` for each square of the EFB that `area` touches.
template <typename Visit>
HWY_INLINE void for_each_square(const Rect& area, const Visit& visit) {
    constexpr int side = Efb::square_side;
    for (int y = area.top & -side; y < area.bottom && !area.empty(); y += side) {
        for (int x = area.left & -side; x < area.right; x += side) {
            visit(Point{x, y});
        }
    }
}

/// Adds the fragments that a triangle has in `tile` at `out`, and returns their end.
template <DepthUse Use>
HWY_INLINE Fragment* rasterize(const Triangle& triangle, const Rect& tile, const TileScratch& scratch,
                               Target target, const DepthTest& depth_test, Fragment* out) {
    const Plane depth = triangle.planes()[PlaneLayout::depth];
    const auto test = [&](const CoveredSpot& covered) HWY_ATTR {
        const std::uint32_t place = scratch.column_places[covered.column] + scratch.row_places[covered.row];
        const SpotInts depths = spot_of(scratch, covered.column, covered.row).depth(depth);
        if (const std::uint8_t pixels =
                pixels_of(depth_test.run<Use>(covered.live, depths, target.depths(place)))) {
            *out++ = {&triangle, place, static_cast<std::uint8_t>(covered.column),
                      static_cast<std::uint8_t>(covered.row), pixels};
        }
    };
    if (triangle.stamped != 0) {
        for_each_in_stamp(triangle, tile, test);
        return out;
    }
    for_each_square(intersection(triangle.bounds.rect(), tile), [&](Point square) HWY_ATTR {
        if (const EdgeCoverage edges(triangle.edges, square); !edges.misses()) {
            for_each_in_square(
                square - tile.origin(), RectCoverage(triangle.bounds, square),
                [&](int row) HWY_ATTR { return edges.rows(row); }, test);
        }
    });
    return out;
}

}  // namespace rr::gx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
