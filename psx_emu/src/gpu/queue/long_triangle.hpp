#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "gpu/render/fine_corners.hpp"

namespace rr::psx {

/// A fine triangle that spans more than raster::max_extent, and so overflows the rasterizer's 32-bit edges.
/// This finds its rows in 64 bits by the same fill rule, so that it can be queued as rectangles.
class LongTriangle {
public:
    explicit LongTriangle(const FineCorners& corners) {
        const auto& x = corners.x;
        const auto& y = corners.y;
        const bool clockwise =
            std::int64_t{x[1] - x[0]} * (y[2] - y[0]) >= std::int64_t{x[2] - x[0]} * (y[1] - y[0]);
        for (std::size_t i = 0; i < 3; ++i) {
            const std::size_t next = (i + 1) % 3;
            const std::int64_t per_x = clockwise ? y[i] - y[next] : y[next] - y[i];
            const std::int64_t per_y = clockwise ? x[next] - x[i] : x[i] - x[next];
            const bool owns_ties = (per_x == 0 ? per_y : per_x) > 0;
            edges_[i] = {per_x * subpixels, per_y * subpixels,
                         -per_x * x[i] - per_y * y[i] - (owns_ties ? 0 : 1)};
        }
    }

    /// Calls `visit(Rect)`, from the top down, with rectangles that make up its pixels in `area`.
    template <typename Visit>
    void for_each_rect(const Rect& area, Visit visit) const {
        for (int y = area.top; y < area.bottom;) {
            Rect rect = row(y, area);
            for (++y; y < area.bottom && row(y, area) == Rect{rect.left, y, rect.right, y + 1}; ++y) {
                ++rect.bottom;
            }
            if (!rect.empty()) {
                visit(rect);
            }
        }
    }

private:
    /// As in raster::Edges.
    struct Edge {
        std::int64_t per_x;
        std::int64_t per_y;
        std::int64_t offset;
    };

    /// `area` has no negative column, so it does not matter which way negative quotients round.
    [[nodiscard]] Rect row(int y, const Rect& area) const {
        std::int64_t left = area.left;
        std::int64_t right = area.right;
        for (const Edge& edge : edges_) {
            const std::int64_t at_zero = edge.per_y * y + edge.offset;
            if (edge.per_x > 0) {
                left = std::max(left, (edge.per_x - 1 - at_zero) / edge.per_x);
            } else if (at_zero < 0) {
                right = 0;
            } else if (edge.per_x < 0) {
                right = std::min(right, at_zero / -edge.per_x + 1);
            }
        }
        return {static_cast<int>(std::min(left, right)), y, static_cast<int>(right), y + 1};
    }

    std::array<Edge, 3> edges_{};
};

}  // namespace rr::psx
