#include "atmosphere/frame/reconstruction.hpp"

#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "atmosphere/frame/reconstruction.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <retroraster/simd/dispatch.hpp>

#include "atmosphere/frame/packed_veil-inl.hpp"
#include "atmosphere/frame/reprojection-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::atmos::HWY_NAMESPACE {
namespace {

/// The limits of the rays that see the same cloud as a pixel's own.
struct LikeLimits {
    Floats low, high;

    [[nodiscard]] HWY_INLINE FloatMask hold(Floats limit) const { return hn::And(limit > low, limit < high); }
};

/// Rebuilds a tile. Each step goes over all its rows before the next, so that they overlap.
/// `Planes` is 2, or 3 with the scattering.
template <int Planes>
class TileRebuilder {
public:
    HWY_INLINE TileRebuilder(const ReconstructionJob& job, Point corner)
        : cell_of_lane_(
              hn::ShiftRightSame(counting_from(0), std::countr_zero(static_cast<unsigned>(job.cell.width)))),
          job_(job),
          corner_(corner),
          cell_bits_(std::countr_zero(static_cast<unsigned>(job.cell.width))) {}

    HWY_INLINE void run() const {
        const int row_bits = std::countr_zero(static_cast<unsigned>(job_.cell.height));
        std::array<CellSurvey, LightTile::height> surveys;
        std::array<RowMotion, LightTile::height> motions;
        for (int row = 0; row < LightTile::height >> row_bits; ++row) {
            survey_cells((corner_.y >> row_bits) + row, surveys[row]);
        }
        for (int row = 0; row < LightTile::height; ++row) {
            track(corner_.y + row, surveys[row >> row_bits], motions[row]);
        }
        for (RowMotion& motion : motions) {
            motion.settle(job_.picture.limits->size());
        }
        for (int row = 0; row < LightTile::height; ++row) {
            const int y = corner_.y + row;
            prefetch_ahead(y, y >> row_bits);
            for (int across = 0; across < LightTile::width; across += pixel_lanes) {
                rebuild(across, y, y >> row_bits, surveys[row >> row_bits], motions[row]);
            }
        }
    }

private:
    using Veil = std::array<Pairs, Planes>;
    template <typename Value>
    using CellRow = std::array<Value, LightTile::width + widest_vector>;

    /// What the traces round each cell of a row say: the range of the veil, and where the cloud is.
    struct CellSurvey {
        std::array<CellRow<std::int32_t>, Planes> least, most;
        CellRow<float> nearness;
        CellRow<float> hidden_past;
    };

    HWY_INLINE void track(int y, const CellSurvey& survey, RowMotion& motion) const {
        motion.start({corner_.x, y});
        for (int across = 0; across < LightTile::width; across += pixel_lanes) {
            const Floats nearness = to_pixels(&survey.nearness[across >> cell_bits_]);
            motion.track(job_.reprojection, across, nearness,
                         load(job_.picture.limits->at(corner_.x + across, y)) > splat(0.0F));
            if (job_.detail != VeilDetail::none) {
                store(nearness, job_.picture.nearness.at(corner_.x + across, y));
            }
        }
    }

    HWY_INLINE void prefetch_ahead(int y, int cell_y) const {
        const int x = corner_.x + 2 * LightTile::width;
        job_.picture.limits->prefetch_row(x, y);
        if (job_.detail != VeilDetail::none) {
            job_.picture.nearness.prefetch_row(x, y, prefetch_to_write);
        }
        job_.traces.limits.prefetch_row(x >> cell_bits_, cell_y + 1);
        job_.traces.nearness.prefetch_row(x >> cell_bits_, cell_y + 1);
        for (int plane = 0; plane < Planes; ++plane) {
            job_.picture.veils[plane].prefetch_row(x, y, prefetch_to_write);
            job_.traces.veils[plane].prefetch_row(x >> cell_bits_, cell_y + 1);
        }
        if (job_.history != nullptr) {
            job_.history->limits->prefetch_row(x, y + 2);
            for (int plane = 0; plane < Planes; ++plane) {
                job_.history->veils[plane].prefetch_row(x, y + 2);
            }
        }
    }

    /// Gives each pixel of a vector its cell's value.
    [[nodiscard]] HWY_INLINE Floats to_pixels(const float* cells) const {
        return hn::TableLookupLanes(load(cells), hn::IndicesFromVec(floats, cell_of_lane_));
    }

    [[nodiscard]] HWY_INLINE Pairs to_pixels(const std::int32_t* cells) const {
        return hn::BitCast(
            pairs, hn::TableLookupLanes(hn::LoadU(ints, cells), hn::IndicesFromVec(ints, cell_of_lane_)));
    }

    HWY_INLINE void survey_cells(int y, CellSurvey& survey) const {
        const Traces& traces = job_.traces;
        const std::ptrdiff_t stride = traces.limits.stride();
        for (int cell = 0; cell < LightTile::width >> cell_bits_; cell += pixel_lanes) {
            const int x = (corner_.x >> cell_bits_) + cell;
            Floats cover = splat(0.0F);
            Floats nearness = splat(0.0F);
            Veil least;
            Veil most;
            least.fill(hn::Set(pairs, 0x7FFF));
            most.fill(hn::Zero(pairs));
            HWY_UNROLL(9)
            for (int tap = 0; tap < 9; ++tap) {
                const std::ptrdiff_t offset = (tap / 3 - 1) * stride + tap % 3 - 1;
                for (int plane = 0; plane < Planes; ++plane) {
                    const Pairs veil = load_pairs(traces.veils[plane].at(x, y) + offset);
                    least[plane] = hn::Min(least[plane], veil);
                    most[plane] = hn::Max(most[plane], veil);
                }
                cover = cover + high_of(load_pairs(traces.veils[opacity_plane].at(x, y) + offset));
                nearness = nearness + load(traces.nearness.at(x, y) + offset);
            }
            for (int plane = 0; plane < Planes; ++plane) {
                // Pixels between the traces may lie a little outside their range.
                const Pairs slack = hn::ShiftRight<3>(most[plane] - least[plane]);
                store_pairs(hn::Max(least[plane] - slack, hn::Zero(pairs)), &survey.least[plane][cell]);
                store_pairs(hn::Min(hn::SaturatedAdd(most[plane], slack), whole()),
                            &survey.most[plane][cell]);
            }
            store(nearness / (cover + splat(1e-3F)), &survey.nearness[cell]);
            // Nothing shows through opaque cloud, so all limits well past it are alike.
            const FloatMask opaque = high_of(load_pairs(traces.veils[opacity_plane].at(x, y))) > splat(0.97F);
            store(hn::IfThenElse(opaque, splat(1.8F) / load(traces.nearness.at(x, y)), splat(2 * endless)),
                  &survey.hidden_past[cell]);
        }
    }

    static HWY_INLINE Pairs whole() { return hn::Set(pairs, static_cast<std::int16_t>(pair_unit)); }

    /// The weighted mean of the traces of like depth in `Rows` rows. It returns the sum of their weights.
    template <int Rows>
    HWY_INLINE Floats mean_of_traces(Point cell, const TraceWeights::Row& weights, const LikeLimits& alike,
                                     Veil& mean) const {
        const Traces& traces = job_.traces;
        const std::ptrdiff_t stride = traces.limits.stride();
        const Point first{cell.x - 1, cell.y + weights.first - 1};
        std::array<Floats, 3 * Rows> kept;
        Floats total = splat(0.0F);
        HWY_UNROLL(9)
        for (int tap = 0; tap < 3 * Rows; ++tap) {
            const Floats limit = to_pixels(traces.limits.at(first.x, first.y) + tap / 3 * stride + tap % 3);
            kept[tap] = hn::IfThenElseZero(alike.hold(limit),
                                           load(weights.taps[weights.first + tap / 3][tap % 3].data()));
            total = total + kept[tap];
        }
        const Floats scale = splat(1.0F) / hn::Max(total, splat(1e-6F));
        mean.fill(hn::Zero(pairs));
        HWY_UNROLL(9)
        for (int tap = 0; tap < 3 * Rows; ++tap) {
            const Pairs weight = pair_weight(kept[tap] * scale);
            for (int plane = 0; plane < Planes; ++plane) {
                const Pairs veil =
                    to_pixels(traces.veils[plane].at(first.x, first.y) + tap / 3 * stride + tap % 3);
                mean[plane] = mean[plane] + hn::MulFixedPoint15(veil, weight);
            }
        }
        return total;
    }

    /// For pixels with no trace of like depth: that of their own cell, unless its cloud lies behind them.
    HWY_INLINE void borrow_trace(Point cell, Floats limit, FloatMask alone, Veil& veil) const {
        const Traces& traces = job_.traces;
        const Floats opacity = high_of(to_pixels(traces.veils[opacity_plane].at(cell.x, cell.y)));
        const Floats past_cloud =
            limit * to_pixels(traces.nearness.at(cell.x, cell.y)) / (opacity + splat(1e-6F));
        const Pairs share =
            pairs_where(alone, pair_weight(saturate(fused(past_cloud, splat(8.0F), splat(-7.6F)))));
        for (int plane = 0; plane < Planes; ++plane) {
            veil[plane] =
                veil[plane] + hn::MulFixedPoint15(to_pixels(traces.veils[plane].at(cell.x, cell.y)), share);
        }
    }

    /// The last frame's veil. Where that had another depth or lay outside, `fresh` stands in.
    [[nodiscard]] HWY_INLINE Veil recall(int across, int y, const RowMotion& motion, const LikeLimits& alike,
                                         const Veil& fresh) const {
        const VeilPicture& history = *job_.history;
        const float* const limits = history.limits->at(corner_.x, y);
        std::array<const std::int32_t*, Planes> planes;
        for (int plane = 0; plane < Planes; ++plane) {
            planes[plane] = history.veils[plane].at(corner_.x, y);
        }
        Veil sum = fresh;
        motion.filter(
            across, history.limits->stride(), [](Floats weight) HWY_ATTR { return pair_weight(weight); },
            [&](std::ptrdiff_t offset, Pairs along, Pairs down) HWY_ATTR {
                const Pairs weight =
                    pairs_where(alike.hold(load(limits + offset)), hn::MulFixedPoint15(along, down));
                for (int plane = 0; plane < Planes; ++plane) {
                    sum[plane] = hn::SaturatedAdd(
                        sum[plane],
                        hn::MulFixedPoint15(load_pairs(planes[plane] + offset) - fresh[plane], weight));
                }
            });
        return sum;
    }

    HWY_INLINE void rebuild(int across, int y, int cell_y, const CellSurvey& survey,
                            const RowMotion& motion) const {
        const int x = corner_.x + across;
        const Floats limit = load(job_.picture.limits->at(x, y));
        const FloatMask open = limit > splat(0.0F);
        if (!any(open)) {
            return;
        }
        const int local = across >> cell_bits_;
        const Floats hidden_past = to_pixels(&survey.hidden_past[local]);
        const LikeLimits alike{
            hn::Min(limit * splat(1 / like_limits), hidden_past),
            hn::IfThenElse(limit > hidden_past, splat(2 * endless), limit * splat(like_limits))};
        const Point cell{x >> cell_bits_, cell_y};
        const TraceWeights::Row& weights = job_.weights.rows[y - corner_.y];
        Veil veil;
        const Floats total = weights.count == 2 ? mean_of_traces<2>(cell, weights, alike, veil)
                                                : mean_of_traces<3>(cell, weights, alike, veil);
        const FloatMask alone = hn::And(open, total == splat(0.0F));
        if (any(alone)) {
            borrow_trace(cell, limit, alone, veil);
        }
        // With no cloud in any trace nearby, the clamp would leave nothing of the history.
        const bool cloudless =
            !any(alone) &&
            hn::AllTrue(pairs, to_pixels(&survey.most[opacity_plane][local]) == hn::Zero(pairs));
        if (job_.history != nullptr && !motion.empty() && !cloudless) {
            const Veil recalled = recall(across, y, motion, alike, veil);
            // One shift cannot follow both a near wisp and what shows through it, and near cloud is soft.
            const Floats haste =
                clamp(fused(to_pixels(&survey.nearness[local]), splat(0.1F * job_.stir), splat(-0.1F)),
                      splat(0.0F), splat(0.3F));
            const Pairs kept = pair_weight(splat(1.0F) - hn::Min(load(weights.trust.data()) + haste,
                                                                 hn::Min(total + splat(0.03F), splat(1.0F))));
            for (int plane = 0; plane < Planes; ++plane) {
                // Traces of another depth say nothing of what a pixel may be.
                const Pairs least = pairs_where(hn::Not(alone), to_pixels(&survey.least[plane][local]));
                const Pairs most =
                    hn::Max(pairs_where(alone, whole()), to_pixels(&survey.most[plane][local]));
                veil[plane] =
                    veil[plane] +
                    hn::MulFixedPoint15(hn::Min(hn::Max(recalled[plane], least), most) - veil[plane], kept);
            }
        }
        for (int plane = 0; plane < Planes; ++plane) {
            store_pairs(hn::Min(veil[plane], whole()), job_.picture.veils[plane].at(x, y));
        }
    }

    Ints cell_of_lane_;
    const ReconstructionJob& job_;
    Point corner_;
    int cell_bits_;
};

void reconstruct_tile(const ReconstructionJob& job, Point corner) {
    if (job.detail == VeilDetail::scattering) {
        TileRebuilder<3>(job, corner).run();
    } else {
        TileRebuilder<2>(job, corner).run();
    }
}

}  // namespace
}  // namespace rr::fx::atmos::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rr::fx::atmos {

ReconstructionKernel reconstruction_kernel(Isa isa) {
    return RR_KERNEL_FOR(isa, reconstruct_tile);
}

}  // namespace rr::fx::atmos
#endif
