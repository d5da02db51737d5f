#include "atmosphere/frame/trace_pattern.hpp"

#include <algorithm>
#include <cmath>

namespace rr::fx::atmos {
namespace {

/// `x` and `y` are in cells.
float trace_weight(Reconstruction method, float x, float y) {
    if (method == Reconstruction::temporal) {
        return std::max(1 - std::abs(x), 0.0F) * std::max(1 - std::abs(y), 0.0F);
    }
    const float closeness = std::max(1 - (x * x + y * y) / 1.5F, 0.0F);
    return closeness * closeness * closeness;
}

void weigh_pixel(const TracePattern& pattern, Point pixel, TraceWeights::Row& row) {
    // Enough to decide the pixel when all the nearer traces are of another depth.
    constexpr float least_weight = 0.002F;
    const Size cell = pattern.cell;
    const Point home{pixel.x / cell.width, pixel.y / cell.height};
    const bool traced = Point{pixel.x % cell.width, pixel.y % cell.height} == pattern.offsets[home.y & 1];
    for (int down = -1; down <= 1; ++down) {
        const Point offset = pattern.offsets[(home.y + down) & 1];
        for (int across = -1; across <= 1; ++across) {
            const Point apart =
                Point{(home.x + across) * cell.width, (home.y + down) * cell.height} + offset - pixel;
            float weight =
                trace_weight(pattern.method, static_cast<float>(apart.x) / static_cast<float>(cell.width),
                             static_cast<float>(apart.y) / static_cast<float>(cell.height));
            if (traced) {
                weight = apart == Point{} ? 16 : 0;
            }
            row.taps[down + 1][across + 1][pixel.x] = weight + least_weight;
        }
    }
    // Until there are enough traces to forget some, each counts the same.
    const float share = 1 / static_cast<float>(pattern.rounds() + 1);
    const auto area = static_cast<float>(cell.area());
    row.trust[pixel.x] = traced ? std::max(share, 0.3F + 0.02F * area) : 0.02F;
}

}  // namespace

glm::vec2 place_in_pixel(std::uint32_t index, std::uint32_t count) {
    // A lattice, walked in strides so that each place is far from the last.
    const glm::vec2 cell(index * 5 % count, (index * 9 + count / 4) % count);
    return (cell + 0.5F) / static_cast<float>(count) - 0.5F;
}

TracePattern TracePattern::of(Reconstruction method, Size cell, std::uint32_t frame) {
    constexpr std::array<Point, 4> diagonal{{{0, 0}, {1, 1}, {1, 0}, {0, 1}}};
    constexpr std::array<Point, 4> clockwise{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};
    const bool staggered = method == Reconstruction::temporal || cell.height == 1;
    const Point coarse = (staggered ? diagonal : clockwise)[cell.height == 1 ? frame % 2 : frame % 4];
    const Point fine = diagonal[frame / 4 % 4];
    const auto along = [](int side, int half, int quarter) {
        return half * (side / 2) + quarter * (side / 4);
    };
    const Point even{along(cell.width, coarse.x, cell.height == 4 ? fine.x : fine.y),
                     along(cell.height, coarse.y, fine.y)};
    const Point odd{staggered ? even.x ^ (cell.width / 2) : even.x, even.y};
    return {cell, {even, odd}, method, frame};
}

TraceWeights TraceWeights::of(const TracePattern& pattern) {
    TraceWeights weights;
    for (int y = 0; y < static_cast<int>(weights.rows.size()); ++y) {
        Row& row = weights.rows[y];
        for (int x = 0; x < static_cast<int>(widest_vector); ++x) {
            weigh_pixel(pattern, {x, y}, row);
        }
        if (pattern.method == Reconstruction::temporal) {
            row.first = y % pattern.cell.height < pattern.offsets[0].y ? 0 : 1;
            row.count = 2;
        }
    }
    return weights;
}

Size finest_cell(Quality quality) {
    return {2, quality == Quality::high ? 1 : 2};
}

Size TraceBudget::cell(Quality quality) const {
    constexpr std::array<Size, 3> cells{{{2, 2}, {4, 2}, {4, 4}}};
    return quality == Quality::standard ? cells[halvings_] : finest_cell(quality);
}

void TraceBudget::record(Quality quality, std::size_t steps, std::size_t pixels) {
    constexpr float most_steps_a_pixel = 8;
    constexpr int patience = 8;
    if (quality != Quality::standard) {
        return;
    }
    const float load = static_cast<float>(steps) / (static_cast<float>(pixels) * most_steps_a_pixel);
    easy_frames_ = load < 0.4F ? std::min(easy_frames_ + 1, patience) : 0;
    if (load > 1 && halvings_ < 2) {
        ++halvings_;
    } else if (easy_frames_ == patience && halvings_ > 0) {
        --halvings_;
        easy_frames_ = 0;
    }
}

}  // namespace rr::fx::atmos
