// Widens highlights where they would otherwise sparkle and crawl.

#if defined(RETRORASTER_WEATHER_STEADY_HIGHLIGHTS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_WEATHER_STEADY_HIGHLIGHTS_INL
#undef RETRORASTER_WEATHER_STEADY_HIGHLIGHTS_INL
#else
#define RETRORASTER_WEATHER_STEADY_HIGHLIGHTS_INL
#endif

#include <algorithm>
#include <array>

#include "weather/lighting/lobes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::weather::HWY_NAMESPACE {

inline constexpr std::size_t tile_row = atmos::LightTile::width;

HWY_INLINE Floats turn_between(const atmos::SurfaceTile& tile, std::size_t from, std::size_t to) {
    const Vectors change = load(tile.normal, to) - load(tile.normal, from);
    return fused_dot(change, change);
}

/// The square of how far the normal turns from a pixel to the next in its row. Of the two sides it takes the
/// lesser, so that a crease or an outline counts for nothing.
inline HWY_NOINLINE void measure_rows(const atmos::SurfaceTile& tile, atmos::Values& turns) {
    constexpr std::size_t margin = 2;
    constexpr float no_neighbor = -1;
    const std::size_t count = tile.position.count;
    std::array<float, margin + std::tuple_size_v<atmos::Values::array>> steps;
    std::fill_n(steps.begin(), margin, no_neighbor);
    std::size_t at = 0;
    for (; at < count; at += float_lanes) {
        const Ints next = hn::LoadU(ints, &tile.place[at + 1]);
        const auto follows = hn::And(next == hn::LoadU(ints, &tile.place[at]) + splat_int(1),
                                     (next & splat_int(tile_row - 1)) > splat_int(0));
        store(hn::IfThenElse(hn::And(hn::RebindMask(floats, follows), lanes_before(count - 1, at)),
                             turn_between(tile, at, at + 1), splat(no_neighbor)),
              &steps[margin + at]);
    }
    steps[margin + at] = no_neighbor;
    for (at = 0; at < count; at += float_lanes) {
        const Floats before = load(&steps[margin + at - 1]);
        const Floats after = load(&steps[margin + at]);
        const Floats left = hn::IfThenElse(before < splat(0.0F), load(&steps[margin + at + 1]), before);
        const Floats right = hn::IfThenElse(after < splat(0.0F), load(&steps[margin + at - 2]), after);
        store(hn::Max(hn::Min(left, right), splat(0.0F)), turns, at);
    }
}

/// Adds the same down the columns of a whole tile.
inline HWY_NOINLINE void measure_columns(const atmos::SurfaceTile& tile, atmos::Values& turns) {
    constexpr std::size_t last_step = atmos::batch_capacity - 2 * tile_row;
    atmos::Values steps;
    for (std::size_t at = 0; at < last_step + tile_row; at += float_lanes) {
        store(turn_between(tile, at, at + tile_row), steps, at);
    }
    for (std::size_t at = 0; at < atmos::batch_capacity; at += float_lanes) {
        const std::size_t below = std::clamp(at - at % tile_row, tile_row, last_step) + at % tile_row;
        store(load(turns, at) + hn::Min(load(steps, below - tile_row), load(steps, below)), turns, at);
    }
}

/// After Tokuyoshi and Kaplanyan, "Improved Geometric Specular Antialiasing".
inline void steady_highlights(const Onlooker& onlooker, atmos::SurfaceTile& tile) {
    // A little over their half, since the lesser of two steps is on the low side.
    constexpr float pixel_variance = 0.6F;
    constexpr float most_added = 0.1F;
    atmos::Values turns;
    measure_rows(tile, turns);
    if (tile.whole) {
        measure_columns(tile, turns);
    }
    for (std::size_t at = 0; at < tile.position.count; at += float_lanes) {
        const Floats width = load(tile.roughness, at) * load(tile.roughness, at);
        const Floats squared =
            fused(width, width, hn::Min(load(turns, at) * splat(pixel_variance), splat(most_added)));
        store(hn::Sqrt(clamp(hn::Sqrt(squared), splat(onlooker.least_width), splat(1.0F))), tile.roughness,
              at);
    }
}

}  // namespace rr::fx::weather::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
