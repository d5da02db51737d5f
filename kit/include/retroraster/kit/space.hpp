#pragma once

// Positions, turns and boxes. The world is right-handed with y up, as in glTF, and in any unit of length.
// Unlike glm's own, these functions give the same bits on every machine.

#include <limits>

#include <glm/ext/matrix_float4x4.hpp>
#include <glm/ext/quaternion_float.hpp>
#include <glm/ext/vector_float2.hpp>
#include <glm/ext/vector_float3.hpp>
#include <glm/ext/vector_float4.hpp>

namespace rr {

/// Scales, then rotates, then moves.
struct Transform {
    glm::vec3 position{0, 0, 0};
    glm::quat rotation{1, 0, 0, 0};
    glm::vec3 scale{1, 1, 1};

    [[nodiscard]] glm::mat4 matrix() const;
    /// The parts of an affine matrix. Any shear is lost.
    static Transform of(const glm::mat4& matrix);

    bool operator==(const Transform&) const = default;
};

/// A turn of `radians` about `axis`, anticlockwise as seen from where the axis points.
glm::quat turn(float radians, glm::vec3 axis = {0, 1, 0});
/// The turn that points a model's front, +z, along `direction`, and keeps its top towards `up`.
glm::quat facing(glm::vec3 direction, glm::vec3 up = {0, 1, 0});
/// From `from` at `amount` 0 to `to` at 1, by the shorter way and at an even speed.
glm::quat blend(glm::quat from, glm::quat to, float amount);
Transform blend(const Transform& from, const Transform& to, float amount);

/// A box along the axes. The default holds nothing.
struct Bounds {
    static constexpr float infinity = std::numeric_limits<float>::infinity();

    glm::vec3 low{infinity, infinity, infinity};
    glm::vec3 high{-infinity, -infinity, -infinity};

    [[nodiscard]] bool empty() const;
    [[nodiscard]] glm::vec3 center() const;
    /// Of the sphere through its corners; 0 if it is empty.
    [[nodiscard]] float radius() const;
    /// The box around this one once it has been transformed.
    [[nodiscard]] Bounds transformed(const glm::mat4& matrix) const;

    void include(glm::vec3 point);
    void include(const Bounds& other);

    bool operator==(const Bounds&) const = default;
};

/// The points p with dot(normal, p - point) = 0.
struct Plane {
    glm::vec3 point{0, 0, 0};
    glm::vec3 normal{0, 1, 0};
};

struct Ray {
    glm::vec3 origin{0, 0, 0};
    glm::vec3 direction{0, 0, -1};  ///< Of length 1.
};

}  // namespace rr
