#include "atmosphere/shadows/shadow_heights.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "atmosphere/shadows/shadow_heights.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <retroraster/simd/dispatch.hpp>

#include "atmosphere/common/grids-inl.hpp"
#include "atmosphere/common/live_vectors-inl.hpp"
#include "atmosphere/geometry/records-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::atmos::HWY_NAMESPACE {
namespace {

/// A shadow is as high as the land or the shadow in the row before, less what the light falls on the way.
void sweep(const Land& land, int strip, ShadowHeights& shadow) {
    const float middle = static_cast<float>(shadow.side - 1) / 2;
    const glm::vec2 half = land.extent / 2.0F;
    const glm::vec2 density =
        glm::vec2(land.heights.size.width - 1, land.heights.size.height - 1) / land.extent;
    // Past its edges the land drops away within a few cells. A sheer drop would flicker as the grid turns.
    const float skirt = 4 + (land.highest - land.lowest) / (4 * std::max(shadow.spacing.x, shadow.spacing.y));
    for (int left = strip * ShadowHeights::strip; left < (strip + 1) * ShadowHeights::strip;
         left += float_lanes) {
        const Floats aside = hn::Iota(floats, static_cast<float>(left) - middle) * splat(shadow.spacing.x);
        Floats dark_below = splat(-endless);
        Floats lit_above = splat(-endless);
        for (int row = 0; row < shadow.side; ++row) {
            const glm::vec2 start =
                shadow.along * ((static_cast<float>(row - 1) - middle) * shadow.spacing.y);
            const Floats x = fused(aside, splat(shadow.across.x), splat(start.x));
            const Floats z = fused(aside, splat(shadow.across.y), splat(start.y));
            const Floats outside =
                hn::Max(hn::Max(hn::Abs(x) - splat(half.x), hn::Abs(z) - splat(half.y)), splat(0.0F));
            const Floats ground = sample(land.heights, (x + splat(half.x)) * splat(density.x),
                                         (z + splat(half.y)) * splat(density.y)) -
                                  fused(outside, splat(skirt), splat(shadow.slack));
            dark_below = hn::Max(dark_below, ground) - splat(shadow.falls[0]);
            lit_above = hn::Max(lit_above, ground) - splat(shadow.falls[1]);
            hn::StoreInterleaved2(dark_below - splat(shadow.slack), lit_above, floats,
                                  &shadow.cells[row * shadow.side + left].dark_below);
        }
    }
}

/// Points among the cells of a ShadowHeights, and what is found there.
struct HeightRead {
    Floats column, row, altitude;
    FloatMask may_be_dark;
    Floats across, along;
    RecordPlaces<ShadowHeights::Cell> cells;
    Floats dark_below, lit_above;
};

/// Each step goes over all the points that it concerns before the next, so that they overlap.
void shade(const ShadowHeights& shadow, const Points& points, Values& visibility) {
    const auto last = static_cast<float>(shadow.side - 1);
    const glm::vec2 to_column = shadow.across / shadow.spacing.x;
    const glm::vec2 to_row = shadow.along / shadow.spacing.y;
    const auto beyond = [&](const HeightRead& read)
                            HWY_ATTR { return hn::Max(read.row - splat(last), splat(0.0F)); };
    const auto to_side = [&](const HeightRead& read)
                             HWY_ATTR { return splat(last / 2) - hn::Abs(read.column - splat(last / 2)); };
    std::array<HeightRead, batch_capacity / float_lanes> reads;
    LiveVectors low;
    for (std::size_t at = 0; at < points.count; at += float_lanes) {
        HeightRead& read = reads[at / float_lanes];
        const Vectors point = load(points, at) + splat(shadow.eye);
        read.column = fused(point.x, splat(to_column.x), fused(point.z, splat(to_column.y), splat(last / 2)));
        read.row = fused(point.x, splat(to_row.x), fused(point.z, splat(to_row.y), splat(last / 2)));
        read.altitude = point.y;
        read.may_be_dark =
            hn::And(hn::And(to_side(read) > splat(0.0F), read.row > splat(0.0F)),
                    hn::And(point.y + beyond(read) * splat(shadow.falls[1]) < splat(shadow.highest),
                            lanes_before(points.count, at)));
        low.add_if_any(at, read.may_be_dark);
    }
    for (const std::size_t at : low) {
        HeightRead& read = reads[at / float_lanes];
        const CellPlace across = CellPlace::clamped(read.column, shadow.side);
        const CellPlace along = CellPlace::clamped(read.row, shadow.side);
        read.across = across.fraction;
        read.along = along.fraction;
        read.cells = RecordPlaces<ShadowHeights::Cell>(along.cell * splat_int(shadow.side) + across.cell);
    }
    LiveVectors shaded;
    for (const std::size_t at : low) {
        HeightRead& read = reads[at / float_lanes];
        const auto before = read.cells.in(shadow.cells.data());
        const auto after = read.cells.in(shadow.cells.data() + shadow.side);
        const auto height = [&](std::size_t which) HWY_ATTR {
            return hn::NegMulAdd(beyond(read), splat(shadow.falls[which]),
                                 lerp(lerp(before[which], before[which + 2], read.across),
                                      lerp(after[which], after[which + 2], read.across), read.along));
        };
        read.dark_below = height(0);
        read.lit_above = hn::Max(height(1), read.dark_below + splat(shadow.slack));
        read.may_be_dark = hn::And(read.may_be_dark, read.altitude < read.lit_above);
        shaded.add_if_any(at, read.may_be_dark);
    }
    for (const std::size_t at : shaded) {
        const HeightRead& read = reads[at / float_lanes];
        // Under a light below the horizon the shadow rises to the clouds, where its sides must not show.
        const Floats from_side = to_side(read) / fused(beyond(read), splat(0.05F), splat(1.0F));
        const Floats edge = hn::Max(read.lit_above - read.dark_below, splat(shadow.slack));
        const Floats dark = (splat(1.0F) - ease((read.altitude - read.dark_below) / edge)) * ease(from_side);
        store(load(visibility, at) * (splat(1.0F) - hn::IfThenElseZero(read.may_be_dark, dark)), visibility,
              at);
    }
}

}  // namespace
}  // namespace rr::fx::atmos::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rr::fx::atmos {

ShadowHeightKernels shadow_height_kernels_for(Isa isa) {
    return {RR_KERNEL_FOR(isa, sweep), RR_KERNEL_FOR(isa, shade)};
}

}  // namespace rr::fx::atmos
#endif
