#include "atmosphere/frame/reconstruction.hpp"

#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "atmosphere/frame/reconstruction.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <retroraster/simd/dispatch.hpp>

#include "atmosphere/frame/reprojection-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::atmos::HWY_NAMESPACE {
namespace {

using RowOfValues = std::array<float, LightTile::width + widest_vector>;

/// The limits of the rays that see the same cloud as a pixel's own.
struct LikeLimits {
    Floats low, high;

    [[nodiscard]] HWY_INLINE Floats keep(Floats limit, Floats weight) const {
        return hn::IfThenElseZero(hn::And(limit > low, limit < high), weight);
    }
};

/// Rebuilds a tile, a row at a time. `Planes` is 4, or 5 with the scattering.
template <int Planes>
class TileRebuilder {
public:
    HWY_INLINE TileRebuilder(const ReconstructionJob& job, Point corner)
        : job_(job),
          corner_(corner),
          cell_bits_(std::countr_zero(static_cast<unsigned>(job.cell.width))),
          cell_of_lane_(hn::IndicesFromVec(floats, hn::ShiftRightSame(counting_from(0), cell_bits_))) {}

    HWY_INLINE void run() {
        for (int y = corner_.y; y < corner_.y + LightTile::height; ++y) {
            if (y % job_.cell.height == 0) {
                survey_cells(y / job_.cell.height);
            }
            RowMotion motion({corner_.x, y});
            for (int across = 0; across < LightTile::width; across += pixel_lanes) {
                const Floats nearness = to_pixels(&nearness_[across >> cell_bits_]);
                motion.track(job_.reprojection, across, nearness,
                             load(job_.picture.limits->at(corner_.x + across, y)) > splat(0.0F));
                if constexpr (Planes > scattering_plane) {
                    store(nearness, job_.picture.nearness.at(corner_.x + across, y));
                }
            }
            motion.settle(job_.picture.limits->size());
            for (int across = 0; across < LightTile::width; across += pixel_lanes) {
                rebuild(across, y, motion);
            }
        }
    }

private:
    using Veil = std::array<Floats, Planes>;

    /// Gives each pixel of a vector its cell's value.
    [[nodiscard]] HWY_INLINE Floats to_pixels(const float* cells) const {
        return hn::TableLookupLanes(load(cells), cell_of_lane_);
    }

    template <typename Join>
    [[nodiscard]] HWY_INLINE Floats over_3x3(const PixelPlane<float>& plane, int x, int y,
                                             const Join& join) const {
        const auto row = [&](const float* middle) HWY_ATTR {
            return join(join(load(middle - 1), load(middle)), load(middle + 1));
        };
        const float* const middle = plane.at(x, y);
        return join(join(row(middle - plane.stride()), row(middle)), row(middle + plane.stride()));
    }

    /// What the traces round each cell of a row say: the range of the veil, and where the cloud is.
    HWY_NOINLINE void survey_cells(int y) {
        const Traces& traces = job_.traces;
        const auto least = [](Floats a, Floats b) HWY_ATTR { return hn::Min(a, b); };
        const auto most = [](Floats a, Floats b) HWY_ATTR { return hn::Max(a, b); };
        const auto sum = [](Floats a, Floats b) HWY_ATTR { return a + b; };
        for (int cell = 0; cell < LightTile::width >> cell_bits_; cell += pixel_lanes) {
            const int x = (corner_.x >> cell_bits_) + cell;
            for (int plane = 0; plane < Planes; ++plane) {
                store(over_3x3(traces.veils[plane], x, y, least), &least_[plane][cell]);
                store(over_3x3(traces.veils[plane], x, y, most), &most_[plane][cell]);
            }
            const Floats cover = over_3x3(traces.veils[opacity_plane], x, y, sum);
            store(over_3x3(traces.nearness, x, y, sum) / (cover + splat(1e-6F)), &nearness_[cell]);
            // Nothing shows through opaque cloud, so all limits well past it are alike.
            const FloatMask opaque = load(traces.veils[opacity_plane].at(x, y)) > splat(0.97F);
            store(hn::IfThenElse(opaque, splat(1.8F) / load(traces.nearness.at(x, y)), splat(2 * endless)),
                  &hidden_past_[cell]);
        }
    }

    /// The weighted sum of the traces of like depth, and the sum of their weights.
    HWY_INLINE Floats sum_traces(Point cell, const TraceWeights::Row& weights, const LikeLimits& alike,
                                 Veil& sum) const {
        const Traces& traces = job_.traces;
        Floats total = splat(0.0F);
        sum.fill(splat(0.0F));
        for (int row = weights.first; row <= weights.last; ++row) {
            const std::ptrdiff_t start = (cell.y + row - 1) * traces.limits.stride() + cell.x - 1;
            for (int column = 0; column < 3; ++column) {
                const Floats weight = alike.keep(to_pixels(traces.limits.at(0, 0) + start + column),
                                                 load(weights.taps[row][column].data()));
                total = total + weight;
                for (int plane = 0; plane < Planes; ++plane) {
                    sum[plane] =
                        fused(to_pixels(traces.veils[plane].at(0, 0) + start + column), weight, sum[plane]);
                }
            }
        }
        return total;
    }

    /// For pixels with no trace of like depth: that of their own cell, unless its cloud lies behind them.
    HWY_NOINLINE void borrow_trace(Point cell, Floats limit, FloatMask alone, Veil& veil) const {
        const Traces& traces = job_.traces;
        const Floats opacity = to_pixels(traces.veils[opacity_plane].at(cell.x, cell.y));
        const Floats past_cloud =
            limit * to_pixels(traces.nearness.at(cell.x, cell.y)) / (opacity + splat(1e-6F));
        const Floats share = saturate(fused(past_cloud, splat(4.0F), splat(-3.5F)));
        for (int plane = 0; plane < Planes; ++plane) {
            veil[plane] =
                hn::IfThenElse(alone, to_pixels(traces.veils[plane].at(cell.x, cell.y)) * share, veil[plane]);
        }
    }

    /// The last frame's veil. Where that had another depth or lay outside, `fresh` stands in.
    [[nodiscard]] HWY_INLINE Veil recall(int across, int y, const RowMotion& motion, const LikeLimits& alike,
                                         const Veil& fresh) const {
        const VeilPicture& history = *job_.history;
        const float* const limits = history.limits->at(corner_.x, y);
        std::array<const float*, Planes> planes;
        Veil sum;
        for (int plane = 0; plane < Planes; ++plane) {
            planes[plane] = history.veils[plane].at(corner_.x, y);
            sum[plane] = splat(0.0F);
        }
        Floats missing = splat(1.0F);
        motion.filter(across, history.limits->stride(), [&](std::ptrdiff_t offset, Floats weight) HWY_ATTR {
            const Floats kept = alike.keep(load(limits + offset), weight);
            missing = missing - kept;
            for (int plane = 0; plane < Planes; ++plane) {
                sum[plane] = fused(load(planes[plane] + offset), kept, sum[plane]);
            }
        });
        for (int plane = 0; plane < Planes; ++plane) {
            sum[plane] = fused(fresh[plane], missing, sum[plane]);
        }
        return sum;
    }

    HWY_INLINE void rebuild(int across, int y, const RowMotion& motion) const {
        const int x = corner_.x + across;
        const Floats limit = load(job_.picture.limits->at(x, y));
        const FloatMask open = limit > splat(0.0F);
        if (!any(open)) {
            return;
        }
        const int local = across >> cell_bits_;
        const Floats hidden_past = to_pixels(&hidden_past_[local]);
        const LikeLimits alike{
            hn::Min(limit * splat(1 / like_limits), hidden_past),
            hn::IfThenElse(limit > hidden_past, splat(2 * endless), limit * splat(like_limits))};
        const Point cell{x >> cell_bits_, y / job_.cell.height};
        const TraceWeights::Row& weights = job_.weights.rows[y - corner_.y];
        Veil veil;
        const Floats total = sum_traces(cell, weights, alike, veil);
        const Floats scale = splat(1.0F) / hn::Max(total, splat(1e-6F));
        for (Floats& value : veil) {
            value = value * scale;
        }
        const FloatMask alone = hn::And(open, total == splat(0.0F));
        if (any(alone)) {
            Veil borrowed = veil;
            borrow_trace(cell, limit, alone, borrowed);
            veil = borrowed;
        }
        if (job_.history != nullptr && !motion.empty()) {
            const Veil recalled = recall(across, y, motion, alike, veil);
            const Floats trust = hn::Min(load(weights.trust.data()), total + splat(0.03F));
            for (int plane = 0; plane < Planes; ++plane) {
                const Floats least = hn::IfThenZeroElse(alone, to_pixels(&least_[plane][local]));
                const Floats most = hn::IfThenElse(alone, splat(plane < opacity_plane ? endless : 1.0F),
                                                   to_pixels(&most_[plane][local]));
                veil[plane] = lerp(clamp(recalled[plane], least, most), veil[plane], trust);
            }
        }
        for (int plane = 0; plane < Planes; ++plane) {
            // Fading history would otherwise end among the denormal numbers, which are slow.
            store(hn::IfThenElseZero(veil[plane] > splat(1e-12F), veil[plane]),
                  job_.picture.veils[plane].at(x, y));
        }
    }

    const ReconstructionJob& job_;
    Point corner_;
    int cell_bits_;
    decltype(hn::IndicesFromVec(floats, Ints{})) cell_of_lane_;
    std::array<RowOfValues, Planes> least_{};
    std::array<RowOfValues, Planes> most_{};
    RowOfValues nearness_{};
    RowOfValues hidden_past_{};
};

void reconstruct_tile(const ReconstructionJob& job, Point corner) {
    if (job.detailed) {
        TileRebuilder<5>(job, corner).run();
    } else {
        TileRebuilder<4>(job, corner).run();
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
