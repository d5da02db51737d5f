// From a triangle to its fragments in one tile, with the early depth test.

#if defined(RETRORASTER_GX_RASTERIZE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_GX_RASTERIZE_INL
#undef RETRORASTER_GX_RASTERIZE_INL
#else
#define RETRORASTER_GX_RASTERIZE_INL
#endif

#include <retroraster/prefetch.hpp>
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

/// A vector's worth of a square's rows, as blocks.
struct Strip {
    const std::uint8_t* blocks;
    std::uint32_t covered;  ///< A bit for each block that has a pixel.
    int top;                ///< From the square's.

    /// The square is at `origin` from the tile's corner.
    template <typename Visit>
    HWY_INLINE void for_each(Point origin, const Visit& visit) const {
        for_each_block<Efb::square_side / block_size.width>(blocks, covered, origin + Point{0, top}, visit);
    }
};

/// Calls `visit(Strip)` for the pixels that `rows_from(row)` gives within `rect`.
template <typename RowsFrom, typename Visit>
HWY_INLINE void for_each_strip(const RectCoverage& rect, const RowsFrom& rows_from, const Visit& visit) {
    for (int row = rect.top() & ~1; row < rect.bottom(); row += spot_lanes) {
        alignas(32) std::array<std::uint8_t, hn::MaxLanes(spot_bytes)> stored;
        const auto blocks = to_blocks(rect.rows(row) & rows_from(row));
        hn::Store(blocks, spot_bytes, stored.data());
        const auto covered =
            static_cast<std::uint32_t>(ops::bits_of(spot_bytes, blocks != hn::Zero(spot_bytes)));
        visit(Strip{stored.data(), covered, row});
    }
}

/// Calls `visit(CoveredSpot)` for the part of a triangle's stamp that lies in `tile`, a whole number of
/// blocks.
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

/// The address may lie past the end of the EFB, so it is worked out as a number.
HWY_INLINE void prefetch_ahead(const std::int32_t* words, std::size_t bytes) {
    prefetch_to_read(std::bit_cast<const void*>(std::bit_cast<std::uintptr_t>(words) + bytes));
}

/// Compares a plane's range of depth over a strip of the square at `square` with the range that is stored
/// there. Reading all of that costs about as much as testing two of its blocks, so no summary is kept.
HWY_INLINE Verdict judge_strip(const Plane& depth, Point square, int top, const std::int32_t* square_depths,
                               const DepthTest& depth_test) {
    top = std::min(top, Efb::square_side - spot_lanes);
    const std::int32_t* const stored = square_depths + std::ptrdiff_t{top} * Efb::square_side;
    std::array<SpotInts, 2> least{hn::Load(spot, stored), hn::Load(spot, stored + spot_lanes)};
    std::array<SpotInts, 2> most = least;
    for (int vector = 2; vector < Efb::square_side; vector += 2) {
        for (int turn = 0; turn < 2; ++turn) {
            const SpotInts depths = hn::Load(spot, stored + std::ptrdiff_t{vector + turn} * spot_lanes);
            least[turn] = hn::Min(least[turn], depths);
            most[turn] = hn::Max(most[turn], depths);
        }
    }
    // Rounding keeps the order of numbers, so a plane's extremes are at the corners, exactly.
    alignas(16) static constexpr std::array<float, 4> across{0, Efb::square_side - 1, 0,
                                                             Efb::square_side - 1};
    alignas(16) static constexpr std::array<float, 4> down{0, 0, spot_lanes - 1, spot_lanes - 1};
    const Spot corners{
        hn::LoadDup128(spot_floats, across.data()) + hn::Set(spot_floats, static_cast<float>(square.x)),
        hn::LoadDup128(spot_floats, down.data()) + hn::Set(spot_floats, static_cast<float>(square.y + top))};
    if (!hn::AllTrue(spot_floats, hn::Abs(corners.evaluate(depth)) < hn::Set(spot_floats, 0x1p30F))) {
        return Verdict::mixed;
    }
    return depth_test.judge(corners.depth(depth), hn::Min(least[0], least[1]), hn::Max(most[0], most[1]));
}

/// Adds the fragments that a triangle has in `tile` at `out`, and returns their end.
template <DepthUse Use>
HWY_INLINE Fragment* rasterize(const Triangle& triangle, const Rect& tile, const TileScratch& scratch,
                               Target target, const DepthTest& depth_test, Fragment* out) {
    constexpr int blocks_worth_judging = 12;
    const std::size_t to_next_tile = tile.width() / Efb::square_side * sizeof(Efb::Square);
    const Plane depth = triangle.planes()[PlaneLayout::depth];
    const auto place_of = [&](const CoveredSpot& covered) {
        return scratch.column_places[covered.column] + scratch.row_places[covered.row];
    };
    const auto add = [&](const CoveredSpot& covered, std::uint32_t place, SpotMask passed) HWY_ATTR {
        const std::uint8_t pixels = pixels_of(passed);
        *out = {&triangle, place, static_cast<std::uint8_t>(covered.column),
                static_cast<std::uint8_t>(covered.row), pixels};
        // The colour is wanted soon, and the next tile is likely to be drawn where this one is.
        prefetch_to_read(target.colors(place));
        prefetch_ahead(target.colors(place), to_next_tile);
        prefetch_ahead(target.depths(place), to_next_tile);
        // A branch here would often be guessed wrong.
        out += pixels != 0 ? 1 : 0;
    };
    const auto pass = [&](const CoveredSpot& covered)
                          HWY_ATTR { add(covered, place_of(covered), covered.live); };
    const auto test = [&](const CoveredSpot& covered) HWY_ATTR {
        const std::uint32_t place = place_of(covered);
        const SpotInts depths = spot_of(scratch, covered.column, covered.row).depth(depth);
        add(covered, place, depth_test.run<Use>(covered.live, depths, target.depths(place)));
    };
    if (triangle.stamped != 0) {
        for_each_in_stamp(triangle, tile, test);
        return out;
    }
    for_each_square(intersection(triangle.bounds.rect(), tile), [&](Point square) HWY_ATTR {
        const EdgeCoverage edges(triangle.edges(), square);
        if (edges.misses()) {
            return;
        }
        const auto rows_from = [&](int row) HWY_ATTR { return edges.rows(row); };
        for_each_strip(RectCoverage(triangle.bounds, square), rows_from, [&](const Strip& strip) HWY_ATTR {
            const Verdict verdict =
                Use != DepthUse::none && std::popcount(strip.covered) >= blocks_worth_judging
                    ? judge_strip(depth, square, strip.top, target.depths(target.place_of(square)),
                                  depth_test)
                    : Verdict::mixed;
            if (Use == DepthUse::test && verdict == Verdict::all_pass) {
                strip.for_each(square - tile.origin(), pass);
            } else if (verdict != Verdict::all_fail) {
                strip.for_each(square - tile.origin(), test);
            }
        });
    });
    return out;
}

}  // namespace rr::gx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
