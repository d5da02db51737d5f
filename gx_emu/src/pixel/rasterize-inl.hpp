// From a triangle's coverage to its fragments in one tile.

#if defined(RETRORASTER_GX_RASTERIZE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_GX_RASTERIZE_INL
#undef RETRORASTER_GX_RASTERIZE_INL
#else
#define RETRORASTER_GX_RASTERIZE_INL
#endif

#include <utility>

#include <retroraster/raster/coverage-inl.hpp>

#include "pixel/depth-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::gx::HWY_NAMESPACE {

using RowTag = hn::RebindToUnsigned<SpotTag>;
using RectCoverage = raster::HWY_NAMESPACE::RectCoverage<RowTag>;
using EdgeCoverage = raster::HWY_NAMESPACE::EdgeCoverage<RowTag>;

/// Swaps each of the bits in `mask` with the one `Distance` above it.
template <int Distance, class Vector>
HWY_INLINE Vector trade_bits(Vector bits, Vector mask) {
    const Vector traded = (hn::ShiftRight<Distance>(bits) ^ bits) & mask;
    return bits ^ traded ^ hn::ShiftLeft<Distance>(traded);
}

/// Regroups a word per row into a byte per block, in reading order.
HWY_INLINE auto to_blocks(hn::Vec<RowTag> rows) {
    alignas(16) static constexpr std::array<std::uint8_t, 16> reading_order{0, 4,  1, 5,  2,  6,  3,  7,
                                                                            8, 12, 9, 13, 10, 14, 11, 15};
    const hn::Repartition<std::uint64_t, RowTag> pairs;
    const hn::Repartition<std::uint8_t, RowTag> bytes;
    // The upper row's high nibbles trade places with the lower row's low ones.
    return hn::TableLookupBytes(
        hn::BitCast(bytes, trade_bits<28>(hn::BitCast(pairs, rows), hn::Set(pairs, 0xF0F0F0F0))),
        hn::LoadDup128(bytes, reading_order.data()));
}

/// Adds to a fragment's word. A negative column or row borrows, and so sets high bits.
constexpr std::int32_t fragment_step(int columns, int rows) {
    return columns * (1 << 8) + rows * (1 << 16);
}

/// From the first of `Count` fragments in reading order to each, with `Across` to a row.
template <int Count, int Across>
alignas(32) inline constexpr auto fragment_steps = [] {
    std::array<std::int32_t, Count> table{};
    for (int index = 0; index < Count; ++index) {
        table[index] = fragment_step(index % Across, index / Across);
    }
    return table;
}();

/// Calls `visit(fragments, covered)` with vectors of all the fragments in `blocks`, and a bit for each that
/// has pixels. The blocks are `Across` to a row, and `first` is an empty fragment at their top left.
template <int Across, class Blocks, typename Visit>
HWY_INLINE void for_each_in_blocks(Blocks blocks, std::int32_t first, const Visit& visit) {
    constexpr int parts = block_size.width / spot_width;
    constexpr int count = parts * sizeof(Blocks);
    const hn::DFromV<Blocks> bytes;
    const hn::RepartitionToWide<decltype(bytes)> pairs;
    // A block goes by rows, and lanes by quads.
    const Blocks quads =
        hn::BitCast(bytes, trade_bits<2>(hn::BitCast(pairs, blocks), hn::Set(pairs, 0x0C0C)));
    alignas(32) std::array<std::uint8_t, count> pixels;
    if constexpr (parts == 1) {
        hn::Store(quads, bytes, pixels.data());
    } else {
        hn::StoreInterleaved2(quads & hn::Set(bytes, 0x0F), hn::ShiftRight<4>(quads), bytes, pixels.data());
    }
    const auto& steps = fragment_steps<count, parts * Across>;
    for (int group = 0; group < count; group += sizeof(Blocks)) {
        const auto empty = ops::bits_of(bytes, hn::Load(bytes, &pixels[group]) == hn::Zero(bytes));
        for (int index = 0; index < int{sizeof(Blocks)}; index += spot_lanes) {
            const SpotInts live =
                hn::PromoteTo(spot, hn::Load(hn::Rebind<std::uint8_t, SpotTag>(), &pixels[group + index]));
            visit(live + hn::Load(spot, &steps[group + index]) + hn::Set(spot, first),
                  static_cast<unsigned>(~empty >> index) & all_pixels);
        }
    }
}

/// Makes the fragments of one tile. They are added at `out`, and their end is returned.
///
/// Finding a strip's coverage and packing its fragments are each a long chain of operations. They are loops
/// of their own, so that the processor has several strips in hand at once.
class Rasterizer {
public:
    HWY_INLINE Rasterizer(Point origin, int side, Strips& strips)
        : origin_(origin),
          outside_(fragment_step(0x100 - side / spot_width, 0x100 - side / 2)),
          strips_(strips) {}

    /// `number` is the triangle's in its run.
    HWY_INLINE Fragment* add_stamp(const Triangle& triangle, std::size_t number, Fragment* out) const {
        const Point corner{triangle.bounds.left & -block_size.width, triangle.bounds.top};
        for_each_in_blocks<Stamp::blocks_across>(
            hn::Load(hn::Full128<std::uint8_t>(), triangle.stamp.blocks.data()), fragment_at(corner, number),
            [&](SpotInts fragments, unsigned covered) HWY_ATTR {
                const SpotMask inside = (fragments & hn::Set(spot, outside_)) == hn::Zero(spot);
                out = append(fragments, covered & pixels_of(inside), out);
            });
        return out;
    }

    /// Keeps the square's strips for add_strips(), but for those in its `hidden_bands`.
    HWY_INLINE void cover_square(const Triangle& triangle, std::size_t number, Point square,
                                 const EdgeCoverage& edges, unsigned hidden_bands) {
        const RectCoverage rect(triangle.bounds, square);
        // Strips that start where the triangle does are fewer, but may straddle two bands.
        const int top = rect.top() & (hidden_bands == 0 ? -2 : -spot_lanes);
        std::size_t count = strip_count_;
        std::int32_t first = fragment_at(square + Point{0, top}, number);
        for (int row = top; row < rect.bottom();
             row += spot_lanes, first += fragment_step(0, spot_lanes / 2)) {
            if ((bands_of(row, row + 1) & hidden_bands) == 0) {
                const auto rows = rect.rows(row) & edges.rows(row);
                hn::Store(rows, RowTag(), strips_.rows[count].data());
                strips_.firsts[count] = first;
                count += hn::AllTrue(RowTag(), rows == hn::Zero(RowTag())) ? 0 : 1;
            }
        }
        strip_count_ = count;
    }

    [[nodiscard]] std::size_t strip_count() const { return strip_count_; }

    HWY_INLINE Fragment* add_strips(Fragment* out) {
        const Strips& strips = strips_;
        for (std::size_t strip = 0, end = std::exchange(strip_count_, 0); strip < end; ++strip) {
            out = add_strip(hn::Load(RowTag(), strips.rows[strip].data()), strips.firsts[strip], out);
        }
        return out;
    }

    /// A bit for each band that a square's rows from `top` up to `bottom` touch.
    static unsigned bands_of(unsigned top, unsigned bottom) {
        constexpr unsigned height = Efb::DepthRanges::band_height;
        return (2U << ((bottom - 1) / height)) - (1U << (top / height));
    }

private:
    static HWY_INLINE Fragment* add_strip(hn::Vec<RowTag> rows, std::int32_t first, Fragment* out) {
        constexpr int across = Efb::square_side / spot_width;
        constexpr int count = across * spot_lanes / 2;
        if (hn::AllTrue(RowTag(), rows == hn::Set(RowTag(), ~0U))) {
            for (int index = 0; index < count; index += spot_lanes) {
                const SpotInts steps = hn::Load(spot, &fragment_steps<count, across>[index]);
                hn::StoreU(steps + hn::Set(spot, first | int{all_pixels}), spot,
                           reinterpret_cast<std::int32_t*>(out + index));
            }
            return out + count;
        }
        for_each_in_blocks<Efb::square_side / block_size.width>(
            to_blocks(rows), first,
            [&](SpotInts fragments, unsigned covered) HWY_ATTR { out = append(fragments, covered, out); });
        return out;
    }

    [[nodiscard]] std::int32_t fragment_at(Point pixel, std::size_t number) const {
        const Point from = pixel - origin_;
        const int step = fragment_step(from.x >> std::countr_zero(unsigned{spot_width}), from.y >> 1);
        return static_cast<std::int32_t>((number << 24) + static_cast<std::size_t>(step));
    }

    Point origin_;
    std::int32_t outside_;  ///< The bits that no fragment in the tile has.
    Strips& strips_;
    std::size_t strip_count_ = 0;
};

}  // namespace rr::gx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
