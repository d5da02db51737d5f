#include "atmosphere/common/distances.hpp"

#include <algorithm>
#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "atmosphere/common/distances.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <retroraster/simd/dispatch.hpp>

#include "atmosphere/common/lens-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::atmos::HWY_NAMESPACE {
namespace {

/// The depths from (x, y) rightwards, with the edges going on.
HWY_INLINE Floats depths_from(ImageView<const float> depths, int x, int y) {
    if (depths.size().empty()) {
        return splat(endless);
    }
    const float* const row = depths.row(std::min(y, depths.height() - 1)).data();
    if (x + pixel_lanes <= depths.width()) {
        return load(row + x);
    }
    return hn::GatherIndex(floats, row, hn::Min(counting_from(x), splat_int(depths.width() - 1)));
}

/// It errs towards yes. `rise` is how far the ray has gone up at its limit, before the planet curves away.
HWY_INLINE FloatMask meets_cloud(const CloudBounds& clouds, Floats limit, Floats rise) {
    const Floats highest = fused(limit * splat(0.5F / planet_radius), limit, hn::Max(rise, splat(0.0F)));
    const FloatMask in_layer =
        hn::And(highest > splat(clouds.bottom), hn::Min(rise, splat(0.0F)) < splat(clouds.top));
    return hn::Or(hn::And(in_layer, limit > splat(clouds.layer ? froxel_reach : endless)),
                  limit >= splat(clouds.sky ? endless : 2 * endless));
}

void measure_tile(const Lens& lens, ImageView<const float> depths, const CloudBounds& clouds, Point corner,
                  Distances& distances) {
    std::array<float, LightTile::width> nearest;
    std::array<float, LightTile::width> farthest;
    Floats farthest_open = splat(0.0F);
    for (int across = 0; across < LightTile::width; across += pixel_lanes) {
        const int x = corner.x + across;
        Floats least = splat(endless);
        Floats most = splat(0.0F);
        for (int y = corner.y; y < corner.y + LightTile::height; ++y) {
            const Vectors ray = through(lens, x, y);
            const Floats given = depths_from(depths, x, y);
            const Floats depth = hn::Min(hn::IfThenElseZero(given > splat(0.0F), given), splat(2 * endless));
            const Floats limit = hn::IfThenElse(
                depth < splat(endless), hn::Min(depth * length_of(ray), splat(endless)), splat(endless));
            const Floats marked =
                hn::IfThenElse(meets_cloud(clouds, limit, depth * ray.y), limit, hn::Neg(limit));
            store(marked, distances.limits.at(x, y));
            least = hn::Min(least, limit);
            most = hn::Max(most, limit);
            farthest_open = hn::Max(farthest_open, marked);
        }
        store(least, &nearest[across]);
        store(most, &farthest[across]);
    }
    LimitRange tile{.open = any(farthest_open > splat(0.0F))};
    const hn::FixedTag<float, 4> four;
    for (int first = 0; first < LightTile::width; first += 8) {
        const auto least = hn::Min(hn::LoadU(four, &nearest[first]), hn::LoadU(four, &nearest[first + 4]));
        const auto most = hn::Max(hn::LoadU(four, &farthest[first]), hn::LoadU(four, &farthest[first + 4]));
        const LimitRange block{hn::GetLane(hn::MinOfLanes(four, least)),
                               hn::GetLane(hn::MaxOfLanes(four, most)), tile.open};
        distances.blocks((corner.x + first) / 8, corner.y / 8) = block;
        tile.include(block);
    }
    distances.tiles(corner.x / LightTile::width, corner.y / LightTile::height) = tile;
}

}  // namespace
}  // namespace rr::fx::atmos::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rr::fx::atmos {

void measure_distances(const Workers& workers, const View& view, ImageView<const float> depths,
                       const CloudBounds& clouds, Distances& distances) {
    const Size tiles = tiles_over(view.viewport().size());
    distances.limits.resize(view.viewport().size());
    if (distances.tiles.size() != tiles) {
        distances.blocks = Image<LimitRange>({tiles.width * LightTile::width / 8, tiles.height});
        distances.tiles = Image<LimitRange>(tiles);
    }
    const Lens lens = Lens::of(view);
    const auto measure = RR_KERNEL_FOR(workers.isa, measure_tile);
    workers.scheduler.for_each(tiles.height, tiles.area() > 64, [&](int row, int) {
        for (int column = 0; column < tiles.width; ++column) {
            measure(lens, depths, clouds, {column * LightTile::width, row * LightTile::height}, distances);
        }
    });
}

}  // namespace rr::fx::atmos
#endif
