// Which pixels of a tile primitives cover. With one primitive to a lane, no row waits for another.

#if defined(RETRORASTER_PSX_TILE_COVERAGE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_PSX_TILE_COVERAGE_INL
#undef RETRORASTER_PSX_TILE_COVERAGE_INL
#else
#define RETRORASTER_PSX_TILE_COVERAGE_INL
#endif

#include <retroraster/raster/coverage-inl.hpp>

#include "gpu/render/setup_lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::psx::setup::HWY_NAMESPACE {

class TileCoverage {
public:
    /// `bounds` are empty or lie within the tile. Both count from its corner.
    HWY_INLINE TileCoverage(const Boxes& bounds, const EdgeLanes& edges)
        : edges_(edges),
          first_row_(y_of(bounds.low)),
          end_row_(hn::IfThenElseZero(bounds.filled(), y_of(bounds.high))) {
        const auto shifted = [](std::uint32_t bits, V by) HWY_ATTR {
            return hn::BitCast(d, hn::Set(Words(), bits) << hn::BitCast(Words(), by & all(tile_side - 1)));
        };
        columns_ = hn::AndNot(shifted(~1U, x_of(bounds.high) - all(1)), shifted(~0U, x_of(bounds.low)));
        const Corners at_best_corner = each_of_three([&](int i) HWY_ATTR {
            const V rise = hn::Max(edges.per_x[i], hn::Zero(d)) + hn::Max(edges.per_y[i], hn::Zero(d));
            return edges.offset[i] + rise * all(tile_side - 1);
        });
        end_row_ = hn::IfThenZeroElse(
            (at_best_corner[0] | at_best_corner[1] | at_best_corner[2]) < hn::Zero(d), end_row_);
    }

    [[nodiscard]] HWY_INLINE V top() const { return first_row_ & all(-2); }
    [[nodiscard]] HWY_INLINE V height() const { return hn::Max(end_row_ - top(), hn::Zero(d)); }

    HWY_INLINE void write_rows(bool has_edges, Primitives& out) const {
        if (!has_edges) {
            write_rows(out, [](V /*row*/) HWY_ATTR { return all(-1); });
            return;
        }
        const std::array<Crossings, 3> crossings = each_of_three([&](int i) HWY_ATTR {
            return Crossings::of(edges_.per_x[i], edges_.per_y[i], edges_.offset[i]);
        });
        write_rows(out, [&](V row) HWY_ATTR {
            return hn::BitCast(d, Crossings::span(crossings, hn::ConvertTo(Crossings::df, row)));
        });
    }

private:
    using Words = hn::RebindToUnsigned<D>;
    using Crossings = raster::HWY_NAMESPACE::Crossings<Words>;

    /// A lane's rows are later read a whole vector at a time.
    template <typename Inside>
    HWY_INLINE void write_rows(Primitives& out, const Inside& inside) const {
        V row = top();
        const auto next = [&]() HWY_ATTR {
            const V pixels =
                hn::IfThenElseZero(hn::AndNot(row < first_row_, row < end_row_), columns_ & inside(row));
            row += all(1);
            return pixels;
        };
        const int tallest = hn::GetLane(hn::MaxOfLanes(d, height()));
        for (int done = 0; done < ((tallest + shape_lanes - 1) & -shape_lanes); done += 4) {
            const std::array rows{next(), next(), next(), next()};
            simd::HWY_NAMESPACE::store_records(d, rows[0], rows[1], rows[2], rows[3],
                                               [&](std::size_t lane)
                                                   HWY_ATTR { return &out.rows[lane][done]; });
        }
    }

    const EdgeLanes& edges_;
    V first_row_;
    V end_row_;
    V columns_;
};

}  // namespace rr::psx::setup::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
