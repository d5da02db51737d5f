// The coverage of small triangles, one to a lane.

#if defined(RETRORASTER_GX_STAMP_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_GX_STAMP_INL
#undef RETRORASTER_GX_STAMP_INL
#else
#define RETRORASTER_GX_STAMP_INL
#endif

#include <retroraster/raster/coverage-inl.hpp>

#include "geometry/outlines-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::gx::HWY_NAMESPACE {

/// A word for each row of a Stamp's blocks.
using StampLanes = std::array<Ints, Stamp::blocks_across>;

HWY_INLINE hn::Mask<IntTag> fits_stamp(const PixelSpan& columns, const PixelSpan& rows) {
    return hn::And(columns.end - columns.origin(block_size.width) < ints(Stamp::size.width + 1),
                   rows.end - rows.origin(block_size.height) < ints(Stamp::size.height + 1));
}

/// From two rows of 16 pixels to the four blocks that they make.
HWY_INLINE Ints blocks_of(Ints upper, Ints lower) {
    alignas(16) static constexpr std::array<std::int32_t, 4> by_halves{0x03010200, 0x07050604, 0x0B090A08,
                                                                       0x0F0D0E0C};
    const Ints bytes =
        hn::TableLookupBytes(upper | hn::ShiftLeft<16>(lower), hn::LoadDup128(di, by_halves.data()));
    // The upper row's high nibbles trade places with the lower row's low ones.
    const Ints traded = (hn::ShiftRight<4>(bytes) ^ bytes) & ints(0x00F000F0);
    return bytes ^ traded ^ hn::ShiftLeft<4>(traded);
}

/// Finds stamps in two steps, so that other work can go on during the first one's divisions.
class Stamper {
public:
    HWY_INLINE Stamper(const Triangles::EdgeLanes& edges, const PixelSpan& columns, const PixelSpan& rows) {
        const Ints left = columns.origin(block_size.width);
        const Ints top = rows.origin(block_size.height);
        for (std::size_t i = 0; i < 3; ++i) {
            crossings_[i] = Crossings::of(edges.per_x[i], edges.per_y[i],
                                          edges.per_x[i] * left + edges.per_y[i] * top + edges.offset[i]);
        }
        const auto from = [left](Ints column) HWY_ATTR { return ints(-1) << ((column - left) & ints(31)); };
        in_columns_ = hn::AndNot(from(columns.end), from(columns.begin));
        skips_first_row_ = rows.begin != top;
        height_ = rows.end - top;
    }

    /// Meaningful for the `wanted` lanes, which must fit.
    HWY_INLINE void find(unsigned wanted, StampLanes& stamps) const {
        const auto row_bits = [&](int row) HWY_ATTR {
            const Ints covered =
                hn::BitCast(di, Crossings::span(crossings_, floats(static_cast<float>(row))));
            return hn::IfThenElseZero(height_ > ints(row), covered & in_columns_);
        };
        stamps[0] = blocks_of(hn::IfThenZeroElse(skips_first_row_, row_bits(0)), row_bits(1));
        stamps[1] = stamps[2] = stamps[3] = ints(0);
        for (int pair = 1;
             pair < Stamp::blocks_across && (lanes_where(height_ > ints(2 * pair)) & wanted) != 0; ++pair) {
            stamps[pair] = blocks_of(row_bits(2 * pair), row_bits(2 * pair + 1));
        }
    }

private:
    using Crossings = raster::HWY_NAMESPACE::Crossings<hn::RebindToUnsigned<IntTag>>;

    std::array<Crossings, 3> crossings_;
    Ints in_columns_;
    Ints height_;
    hn::Mask<IntTag> skips_first_row_;
};

}  // namespace rr::gx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
