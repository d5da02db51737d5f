#pragma once

// A plant's surface as one graph, measured from its roots.

#include <cstdint>
#include <numeric>
#include <vector>

#include "weather/trees/rest_shape.hpp"

namespace rr::fx::weather {

/// Sets of points that only ever merge. Each is named by its lowest point.
class PointSets {
public:
    explicit PointSets(std::size_t count) : names_(count) { std::iota(names_.begin(), names_.end(), 0U); }

    std::uint32_t name_of(std::uint32_t point) {
        while (names_[point] != point) {
            point = names_[point] = names_[names_[point]];
        }
        return point;
    }
    void merge(std::uint32_t one, std::uint32_t other) {
        one = name_of(one);
        other = name_of(other);
        names_[std::max(one, other)] = std::min(one, other);
    }

private:
    std::vector<std::uint32_t> names_;
};

struct Growth {
    explicit Growth(const RestShape& shape);

    struct Point {
        glm::vec3 position;
        float area = 0;
        float distance = Bounds::infinity;  ///< From the roots, over the surface.
        /// Along the edges of triangles, and from each loose piece to what it grows on.
        std::vector<std::uint32_t> neighbours{};
    };

    std::vector<Point> points;                          ///< Vertices that coincide are one.
    std::vector<std::vector<std::uint32_t>> points_of;  ///< For each part, those of its vertices.
};

}  // namespace rr::fx::weather
