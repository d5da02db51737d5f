#include "classic/light/receivers.hpp"

#include <utility>

#include <retroraster/kit/shapes.hpp>

namespace rr::fx {

Receiver::Receiver(const CollisionTriangle& triangle, const Bounds& box)
    : corners_{triangle[0], triangle[1], triangle[2]} {
    for (int axis = 0; axis < 3; ++axis) {
        cut(axis, box.high[axis], 1);
        cut(axis, box.low[axis], -1);
    }
}

void Receiver::cut(int axis, float limit, float sign) {
    const auto before = corners_;
    const std::size_t count = std::exchange(count_, 0);
    const auto margin = [&](glm::vec3 point) { return sign * (limit - point[axis]); };
    // Rounding can dent a sliver, which then has more corners than a convex shape could.
    const auto keep = [&](glm::vec3 point) {
        if (count_ < corners_.size()) {
            corners_[count_++] = point;
        }
    };
    for (std::size_t index = 0; index < count; ++index) {
        const glm::vec3 from = before[index];
        const glm::vec3 to = before[(index + 1) % count];
        const bool kept = margin(from) >= 0;
        if (kept) {
            keep(from);
        }
        if (kept != (margin(to) >= 0)) {
            const glm::vec3 inner = kept ? from : to;
            const glm::vec3 outer = kept ? to : from;
            keep(inner + (outer - inner) * (margin(inner) / (margin(inner) - margin(outer))));
        }
    }
}

std::vector<CollisionTriangle> collision_triangles(const Mesh& mesh, const Transform& transform) {
    if (!mesh) {
        return {};
    }
    const MeshData placed = shapes::transformed(mesh.data(), transform);
    std::vector<CollisionTriangle> triangles(mesh.triangle_count());
    for (std::size_t corner = 0; corner < 3 * triangles.size(); ++corner) {
        triangles[corner / 3][corner % 3] =
            placed.positions[placed.indices.empty() ? corner : placed.indices[corner]];
    }
    return triangles;
}

}  // namespace rr::fx
