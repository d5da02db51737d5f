#include <cmath>

#include "surface/batch.hpp"

namespace rr::raster {
namespace {

/// A corner is kept where the sum of these times its x, y, z and 1 is not negative.
using ClipPlane = std::array<double, 4>;
using ClipPoint = std::array<double, 3>;

struct ClipRing {
    std::array<ClipPoint, ClippedPolygon::most_corners> points{};
    std::size_t count = 0;

    void add(const ClipPoint& point) {
        // Rounding can make a ring that is not quite convex, and so cross a plane more than twice.
        if (count < points.size()) {
            points[count++] = point;
        }
    }
};

/// Always from the inside outwards, so that both triangles of an edge cut it at the same point.
ClipPoint crossing_between(const ClipPoint& inside, double above, const ClipPoint& outside, double below) {
    const double share = above / (above - below);
    return {inside[0] + (outside[0] - inside[0]) * share, inside[1] + (outside[1] - inside[1]) * share,
            inside[2] + (outside[2] - inside[2]) * share};
}

ClipRing ring_within(const ClipRing& ring, const ClipPlane& plane) {
    const auto height = [&](const ClipPoint& point) {
        return plane[0] * point[0] + plane[1] * point[1] + plane[2] * point[2] + plane[3];
    };
    ClipRing kept;
    for (std::size_t i = 0; i < ring.count; ++i) {
        const ClipPoint& from = ring.points[i];
        const ClipPoint& to = ring.points[i + 1 == ring.count ? 0 : i + 1];
        const double before = height(from);
        const double after = height(to);
        if (before >= 0) {
            kept.add(from);
        }
        if ((before >= 0) != (after >= 0)) {
            kept.add(before >= 0 ? crossing_between(from, before, to, after)
                                 : crossing_between(to, after, from, before));
        }
    }
    return kept;
}

}  // namespace

ClippedPolygon clip_triangle(const std::array<EyeVertex, 3>& corners, const Projection& projection) {
    ClipRing ring;
    for (const EyeVertex& corner : corners) {
        if (!std::isfinite(corner.x + corner.y + corner.z)) {
            return {};
        }
        ring.add({corner.x, corner.y, corner.z});
    }
    ring = ring_within(ring, {0, 0, 1, -projection.near_depth});
    const std::size_t divisor = projection.orthographic ? 3 : 2;
    for (std::size_t axis = 0; axis < 2; ++axis) {
        ClipPlane low{};
        low[axis] = projection.focal[axis];
        low[divisor] = projection.center[axis] - (guard_low - guard_margin);
        ClipPlane high{};
        high[axis] = -projection.focal[axis];
        high[divisor] = guard_high + guard_margin - projection.center[axis];
        ring = ring_within(ring_within(ring, low), high);
    }

    ClippedPolygon polygon{.count = ring.count};
    for (std::size_t i = 0; i < ring.count; ++i) {
        const float depth = std::max(static_cast<float>(ring.points[i][2]), projection.near_depth);
        polygon.corners[i] = {static_cast<float>(ring.points[i][0]), static_cast<float>(ring.points[i][1]),
                              depth, projection.orthographic ? 1 : depth};
    }
    return polygon;
}

}  // namespace rr::raster
