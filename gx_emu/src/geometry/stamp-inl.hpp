// The coverage of small triangles, one to a lane.

#if defined(RETRORASTER_GX_STAMP_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_GX_STAMP_INL
#undef RETRORASTER_GX_STAMP_INL
#else
#define RETRORASTER_GX_STAMP_INL
#endif

#include <retroraster/raster/coverage-inl.hpp>
#include <retroraster/raster/setup-inl.hpp>

#include "geometry/triangle.hpp"
#include "vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::gx::HWY_NAMESPACE {

/// The columns or rows of each triangle's bounds.
struct PixelSpan {
    Ints begin;
    Ints end;

    /// Where the block that holds `begin` starts.
    [[nodiscard]] HWY_INLINE Ints origin(int block) const { return begin & ints(-block); }
};

/// A word for each row of a Stamp's blocks.
using StampLanes = std::array<Ints, Stamp::blocks_across>;

HWY_INLINE hn::Mask<IntTag> fits_stamp(const PixelSpan& columns, const PixelSpan& rows) {
    return hn::And(columns.end - columns.origin(block_size.width) < ints(Stamp::size.width + 1),
                   rows.end - rows.origin(block_size.height) < ints(Stamp::size.height + 1));
}

/// Moves each of the four low nibbles to a byte of its own.
HWY_INLINE Ints spread_nibbles(Ints bits) {
    const Ints bytes = (bits | hn::ShiftLeft<8>(bits)) & ints(0x00FF00FF);
    return (bytes | hn::ShiftLeft<4>(bytes)) & ints(0x0F0F0F0F);
}

/// Meaningful for the lanes that fit.
template <raster::SampleGrid Grid>
HWY_INLINE StampLanes stamps_of(const raster::HWY_NAMESPACE::TriangleLanes<IntTag, Grid>& triangles,
                                const PixelSpan& columns, const PixelSpan& rows) {
    using Crossings = raster::HWY_NAMESPACE::Crossings<hn::RebindToUnsigned<IntTag>>;
    const Ints left = columns.origin(block_size.width);
    const Ints top = rows.origin(block_size.height);
    const auto edges = triangles.edges();
    std::array<Crossings, 3> crossings;
    for (std::size_t i = 0; i < 3; ++i) {
        crossings[i] = Crossings::of(edges.per_x[i], edges.per_y[i],
                                     edges.per_x[i] * left + edges.per_y[i] * top + edges.offset[i]);
    }
    const auto from = [left](Ints column) HWY_ATTR { return ints(-1) << ((column - left) & ints(31)); };
    const Ints in_columns = hn::AndNot(from(columns.end), from(columns.begin));

    const auto row_bits = [&](int row) HWY_ATTR {
        const Ints y = top + ints(row);
        const Ints covered = hn::BitCast(di, Crossings::span(crossings, floats(static_cast<float>(row))));
        return spread_nibbles(
            hn::IfThenElseZero(hn::AndNot(y < rows.begin, y < rows.end), covered & in_columns));
    };
    StampLanes stamps;
    for (int pair = 0; pair < Stamp::blocks_across; ++pair) {
        stamps[pair] = row_bits(2 * pair) | hn::ShiftLeft<4>(row_bits(2 * pair + 1));
    }
    return stamps;
}

}  // namespace rr::gx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
