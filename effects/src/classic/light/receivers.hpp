#pragma once

// The parts of collision triangles that a cast shadow can fall on.

#include <array>
#include <span>

#include <retroraster/classic/cast_shadows.hpp>

namespace rr::fx {

/// A convex polygon: a triangle cut by the six sides of a box.
class Receiver {
public:
    /// What is inside `box` of the triangle. Neighbours are cut at the same points, and leave no crack.
    Receiver(const CollisionTriangle& triangle, const Bounds& box);

    /// None if nothing is left.
    [[nodiscard]] std::span<const glm::vec3> corners() const { return std::span(corners_).first(count_); }

private:
    /// Keeps what has `sign * (limit - point[axis])` at 0 or more.
    void cut(int axis, float limit, float sign);

    std::array<glm::vec3, 9> corners_;
    std::size_t count_ = 3;
};

}  // namespace rr::fx
