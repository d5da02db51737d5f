#include "weather/ocean/shore_map.hpp"

#include <algorithm>
#include <cmath>

#include <glm/geometric.hpp>

#include <retroraster/checks.hpp>
#include <retroraster/fail.hpp>

namespace rr::fx::weather::ocean {
namespace {

/// Where the nearest shore is taken to be if there is none.
constexpr glm::vec2 no_shore{1e7F, 1e7F};

Size checked_size(const Coast& coast) {
    if (!coast.heights.size().empty() && !coast.land.size().empty()) {
        fail("Coast has both heights and land; give only one");
    }
    const bool masked = coast.heights.size().empty();
    const Size size = masked ? coast.land.size() : coast.heights.size();
    if (!size.empty() &&
        (std::min(size.width, size.height) < 2 || std::max(size.width, size.height) > max_coast_side)) {
        fail("Coast::{} is {}x{}, but each side must be from 2 to {}", masked ? "land" : "heights",
             size.width, size.height, max_coast_side);
    }
    require_finite("Coast::center", coast.center);
    require_within("Coast::extent", coast.extent.x, 1, 1e6);
    require_within("Coast::extent", coast.extent.y, 1, 1e6);
    require_within("Coast::slope", coast.slope, 0.001, 10);
    require_within("Coast::shelter", coast.shelter, 0, 1e5);
    return size;
}

Image<float> depths_of(const Coast& coast, Size size, float sea_level) {
    Image<float> depths(size);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            if (coast.heights.size().empty()) {
                depths(x, y) = coast.land(x, y) == 0 ? 1.0F : -1.0F;
            } else {
                require_finite("Coast::heights", coast.heights(x, y));
                depths(x, y) = sea_level - coast.heights(x, y);
            }
        }
    }
    return depths;
}

/// The nearest point of the shore to each cell, by Danielsson's sweeps. The points lie between the cells.
class ShoreFinder {
public:
    ShoreFinder(const Image<float>& depths, glm::vec2 pitch)
        : pitch_(pitch), nearest_(depths.size(), no_shore) {
        for (int y = 0; y < depths.height(); ++y) {
            for (int x = 0; x < depths.width(); ++x) {
                seed(depths, {x, y}, {std::min(x + 1, depths.width() - 1), y});
                seed(depths, {x, y}, {x, std::min(y + 1, depths.height() - 1)});
            }
        }
        for (int y = 0; y < depths.height(); ++y) {
            sweep_row(y, std::max(y - 1, 0));
        }
        for (int y = depths.height() - 2; y >= 0; --y) {
            sweep_row(y, y + 1);
        }
    }

    [[nodiscard]] float distance(Point cell) const {
        return glm::distance(place_of(cell), nearest_(cell.x, cell.y));
    }

private:
    [[nodiscard]] glm::vec2 place_of(Point cell) const { return glm::vec2(cell.x, cell.y) * pitch_; }

    void offer(Point cell, glm::vec2 point) {
        glm::vec2& best = nearest_(cell.x, cell.y);
        const glm::vec2 old_way = best - place_of(cell);
        const glm::vec2 new_way = point - place_of(cell);
        best = glm::dot(new_way, new_way) < glm::dot(old_way, old_way) ? point : best;
    }

    void seed(const Image<float>& depths, Point a, Point b) {
        const float here = depths(a.x, a.y);
        const float there = depths(b.x, b.y);
        if ((here > 0) != (there > 0)) {
            const glm::vec2 point = place_of(a) + (place_of(b) - place_of(a)) * (here / (here - there));
            offer(a, point);
            offer(b, point);
        }
    }

    void sweep_row(int y, int done) {
        const int last = nearest_.width() - 1;
        for (int x = 0; x <= last; ++x) {
            const int left = std::max(x - 1, 0);
            for (const Point from :
                 {Point{left, y}, {left, done}, {x, done}, {std::min(x + 1, last), done}}) {
                offer({x, y}, nearest_(from.x, from.y));
            }
        }
        for (int x = last - 1; x >= 0; --x) {
            offer({x, y}, nearest_(x + 1, y));
        }
    }

    glm::vec2 pitch_;
    Image<glm::vec2> nearest_;
};

/// The edges go on in straight lines, so that a slope stays a slope.
float continued(const Image<float>& values, int x, int y) {
    const int held_x = std::clamp(x, 0, values.width() - 1);
    const int held_y = std::clamp(y, 0, values.height() - 1);
    return 2 * values(held_x, held_y) - values(2 * held_x - x, 2 * held_y - y);
}

/// It takes out a mask's steps, and rounds the creases where two shores' waves meet.
Image<float> smoothed(const Image<float>& values) {
    Image<float> result(values.size());
    for (int y = 0; y < values.height(); ++y) {
        for (int x = 0; x < values.width(); ++x) {
            result(x, y) = (values(x, y) + continued(values, x - 1, y) + continued(values, x + 1, y) +
                            continued(values, x, y - 1) + continued(values, x, y + 1)) /
                           5;
        }
    }
    return result;
}

}  // namespace

ShoreMap::ShoreMap(const Coast& coast, float sea_level) : size(checked_size(coast)) {
    if (size.empty()) {
        return;
    }
    shelter = coast.shelter;
    corner = coast.center - coast.extent / 2.0F;
    pitch = coast.extent / glm::vec2(size.width - 1, size.height - 1);
    const Image<float> depths = depths_of(coast, size, sea_level);
    const ShoreFinder finder(depths, pitch);
    Image<float> offshore(size);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            offshore(x, y) = std::min(finder.distance({x, y}), 1e5F) * (depths(x, y) > 0 ? 1.0F : -1.0F);
        }
    }
    offshore = smoothed(smoothed(offshore));

    cells.reserve(size.area());
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            const glm::vec2 rise(continued(offshore, x + 1, y) - continued(offshore, x - 1, y),
                                 continued(offshore, x, y + 1) - continued(offshore, x, y - 1));
            const glm::vec2 seaward = rise / std::max(glm::length(rise / pitch), 2.0F) / pitch;
            const float depth = coast.heights.size().empty() ? offshore(x, y) * coast.slope : depths(x, y);
            cells.push_back({{offshore(x, y), seaward.x, seaward.y, depth}});
        }
    }
}

}  // namespace rr::fx::weather::ocean
