#include <doctest/doctest.h>

#include <retroraster/raster/tile_bins.hpp>

#include "support/random.hpp"

namespace rr::raster {
namespace {

constexpr int capacity = 1100;

/// Mostly small, sometimes as large as will fit.
Rect random_rect(test::Random& random, Size target) {
    const Point origin{random.between(0, target.width - 1), random.between(0, target.height - 1)};
    const int most = random.one_in(4) ? target.width : 40;
    return intersection(Rect::at(origin, {random.between(1, most), random.between(1, most)}),
                        Rect::at({}, target));
}

std::vector<int> listed(const TileBins& bins, Point tile, int count) {
    std::vector<int> result;
    TileBins::List storage;
    for (int chunk = 0; chunk < TileBins::chunks_in(count); ++chunk) {
        std::ranges::copy(bins.list(tile, chunk, storage), std::back_inserter(result));
    }
    return result;
}

/// Bins `rects`, and counts the tiles whose list is not what testing every rectangle gives.
int count_wrong_tiles(TileBins& bins, const std::vector<Rect>& rects, Size tile) {
    const auto count = static_cast<int>(rects.size());
    Rect bounds;
    for (int index = 0; index < count; ++index) {
        bins.place(index, rects[index]);
        bounds = bounding(bounds, rects[index]);
    }
    const Rect tiles = bins.tiles_under(bounds);
    for (int chunk = 0; chunk < TileBins::chunks_in(count); ++chunk) {
        bins.bin(chunk, count, tiles);
    }
    int wrong = 0;
    for (int y = tiles.top; y < tiles.bottom; ++y) {
        for (int x = tiles.left; x < tiles.right; ++x) {
            std::vector<int> expected;
            for (int index = 0; index < count; ++index) {
                if (overlap(rects[index], Rect::at({x * tile.width, y * tile.height}, tile))) {
                    expected.push_back(index);
                }
            }
            wrong += listed(bins, {x, y}, count) == expected ? 0 : 1;
        }
    }
    return wrong;
}

TEST_CASE("a tile lists just the primitives that touch it, in order, batch after batch") {
    constexpr int widest = 8 * TileBins::max_tiles_across;
    test::Random random(1);
    for (const Isa isa : available_isas()) {
        for (const auto& [target, tile] :
             {std::pair<Size, Size>{{640, 528}, {64, 32}}, {{widest, 21}, {8, 8}}}) {
            TileBins bins(target, tile, capacity, isa);
            for (const int count : {capacity, 1, 63, 64, 65, 513, 512, 511}) {
                std::vector<Rect> rects(count);
                for (Rect& rect : rects) {
                    rect = random_rect(random, target);
                }
                CHECK(count_wrong_tiles(bins, rects, tile) == 0);
            }
        }
    }
}

TEST_CASE("a tile lists a whole chunk of primitives") {
    constexpr Size tile{32, 32};
    for (const Isa isa : available_isas()) {
        TileBins bins(tile, tile, capacity, isa);
        CHECK(count_wrong_tiles(bins, std::vector(capacity, Rect::at({}, tile)), tile) == 0);
    }
}

}  // namespace
}  // namespace rr::raster
