// Which pixels a primitive covers, as one 32-bit word per row of a strip and one row to a lane. Bit i of a
// word is the strip's column i.

#if defined(RETRORASTER_RASTER_COVERAGE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_RASTER_COVERAGE_INL
#undef RETRORASTER_RASTER_COVERAGE_INL
#else
#define RETRORASTER_RASTER_COVERAGE_INL
#endif

#include <algorithm>
#include <array>
#include <cstdint>

#include <hwy/highway.h>

#include <retroraster/raster/edges.hpp>

HWY_BEFORE_NAMESPACE();
namespace rr::raster::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// A rectangle within the square of strip_width pixels at `origin`, which it must touch. `D` has 32-bit
/// unsigned lanes.
template <class D>
class RectCoverage {
public:
    HWY_INLINE RectCoverage(const Bounds& bounds, Point origin)
        : top_(std::max(bounds.top - origin.y, 0)),
          bottom_(std::min(bounds.bottom - origin.y, strip_width)),
          columns_((~0U << std::max(bounds.left - origin.x, 0)) &
                   (~0U >> std::max(origin.x + strip_width - bounds.right, 0))) {}

    /// The rows from top() up to bottom() can have pixels. Both count from the origin.
    [[nodiscard]] int top() const { return top_; }
    [[nodiscard]] int bottom() const { return bottom_; }

    /// The rows from `first` on.
    [[nodiscard]] HWY_INLINE hn::Vec<D> rows(int first) const {
        const D d;
        const hn::RebindToSigned<D> di;
        const auto row = hn::Iota(di, 0) + hn::Set(di, first);
        const auto inside = hn::AndNot(row < hn::Set(di, top_), row < hn::Set(di, bottom_));
        return hn::IfThenElseZero(hn::RebindMask(d, inside), hn::Set(d, columns_));
    }

private:
    int top_;
    int bottom_;
    std::uint32_t columns_;
};

/// Where edges cross the rows of a strip, one edge to a lane. `D` has 32-bit unsigned lanes.
///
/// In a row where an edge function is `e` at column 0, it changes sign at column `-(e + 1/2) / per_x`, which
/// is never a whole number and at least `1 / (2 per_x)` from one. Where that is within the strip, floats hold
/// the numerator exactly and the quotient to 3 * 2^-20, so up to max_extent the result is the integer one.
template <class D>
struct Crossings {
    static constexpr hn::Rebind<float, D> df{};
    using Floats = hn::Vec<hn::Rebind<float, D>>;
    using Ints = hn::Vec<hn::RebindToSigned<D>>;

    Floats numerator;
    Floats per_row;
    Floats inverse;

    /// `at_origin` is the edge function in column 0 of row 0.
    static HWY_INLINE Crossings of(Ints per_x, Ints per_y, Ints at_origin) {
        const Floats slope = hn::ConvertTo(df, per_x);
        const Floats half = hn::Set(df, 0.5F);
        // A level edge crosses far to the left of rows that are inside it, and far to the right of the
        // others.
        const Floats divisor = hn::IfThenElse(slope == hn::Zero(df), hn::Set(df, 1 / 1024.0F), slope);
        // Adding half a column turns "the first column past the crossing" into rounding to nearest.
        return {slope * half - half - hn::ConvertTo(df, at_origin), hn::ConvertTo(df, per_y),
                hn::Set(df, 1.0F) / divisor};
    }

    /// One lane of each group of four, in all of them.
    template <int Lane>
    [[nodiscard]] HWY_INLINE Crossings broadcast() const {
        return {hn::Broadcast<Lane>(numerator), hn::Broadcast<Lane>(per_row), hn::Broadcast<Lane>(inverse)};
    }

    /// The pixels of `row` that are inside three edges. The lanes may be several rows of one primitive, or
    /// one row of several.
    static HWY_INLINE hn::Vec<D> span(const std::array<Crossings, 3>& edges, Floats row) {
        Floats begin = hn::Zero(df);
        Floats end = hn::Set(df, float{strip_width});
        for (const Crossings& edge : edges) {
            // An edge that rises to the right moves the span's beginning; any other moves its end.
            const Floats crossing = (edge.numerator - edge.per_row * row) * edge.inverse;
            const Floats side = hn::CopySignToAbs(hn::Set(df, 2.0F * strip_width), edge.inverse);
            begin = hn::Max(begin, hn::Min(crossing, side));
            end = hn::Min(end, hn::Max(crossing, side));
        }

        // After adding 1.5 * 2^23, a float's low bits are its nearest integer.
        const D d;
        const Floats rounder = hn::Set(df, 12582912.0F);
        begin += rounder;
        end += rounder;
        const auto column_bits = hn::Set(d, strip_width - 1);
        const auto from_begin = hn::Set(d, ~0U) << (hn::BitCast(d, begin) & column_bits);
        const auto from_end = hn::Set(d, ~1U) << ((hn::BitCast(d, end) + column_bits) & column_bits);
        return hn::IfThenElseZero(hn::RebindMask(d, begin < end), hn::AndNot(from_end, from_begin));
    }
};

/// A primitive's three half-planes within the square of strip_width pixels at `origin`.
template <class D>
class EdgeCoverage {
public:
    HWY_INLINE EdgeCoverage(const Edges& edges, Point origin) {
        const hn::RebindToSigned<D> di;
        const auto per_x = hn::LoadDup128(di, edges.per_x.data());
        const auto per_y = hn::LoadDup128(di, edges.per_y.data());
        const auto at_origin = per_x * hn::Set(di, origin.x) + per_y * hn::Set(di, origin.y) +
                               hn::LoadDup128(di, edges.offset.data());
        const auto rise = hn::Max(per_x, hn::Zero(di)) + hn::Max(per_y, hn::Zero(di));
        static_assert(strip_width == 1 << 5);
        misses_ = !hn::AllFalse(di, at_origin + hn::ShiftLeft<5>(rise) < rise);
        crossings_ = Crossings<D>::of(per_x, per_y, at_origin);
    }

    /// A quick test: if true, no pixel of the square is covered.
    [[nodiscard]] bool misses() const { return misses_; }

    /// The rows from `first` on.
    [[nodiscard]] HWY_INLINE hn::Vec<D> rows(int first) const {
        const hn::Rebind<float, D> df;
        return Crossings<D>::span({crossings_.template broadcast<0>(), crossings_.template broadcast<1>(),
                                   crossings_.template broadcast<2>()},
                                  hn::Iota(df, 0.0F) + hn::Set(df, static_cast<float>(first)));
    }

private:
    Crossings<D> crossings_;  ///< The edges, in every group of four lanes.
    bool misses_;
};

}  // namespace rr::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
