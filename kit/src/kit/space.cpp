#include <retroraster/kit/space.hpp>

#include <cmath>

#include <glm/gtc/quaternion.hpp>

#include <retroraster/kit/math.hpp>

#include "kit/vectors.hpp"

namespace rr {

glm::mat4 Transform::matrix() const {
    const glm::mat3 axes = glm::mat3_cast(rotation);
    return {glm::vec4(axes[0] * scale.x, 0), glm::vec4(axes[1] * scale.y, 0), glm::vec4(axes[2] * scale.z, 0),
            glm::vec4(position, 1)};
}

Transform Transform::of(const glm::mat4& matrix) {
    glm::mat3 axes(matrix);
    glm::vec3 scale{glm::length(axes[0]), glm::length(axes[1]), glm::length(axes[2])};
    if (mirrors(matrix)) {
        scale.x = -scale.x;
        axes[0] = -axes[0];
    }
    // An axis that is scaled to nothing has no direction of its own, but the other two give it one.
    for (int axis = 0; axis < 3; ++axis) {
        axes[axis] = unit_or(axes[axis], {0, 0, 0});
    }
    for (int axis = 0; axis < 3; ++axis) {
        if (scale[axis] == 0) {
            axes[axis] = unit_or(glm::cross(axes[(axis + 1) % 3], axes[(axis + 2) % 3]), glm::mat3(1)[axis]);
        }
    }
    return {glm::vec3(matrix[3]), glm::normalize(glm::quat_cast(axes)), scale};
}

glm::quat turn(float radians, glm::vec3 axis) {
    return {math::cos(radians / 2), unit_or(axis, {0, 1, 0}) * math::sin(radians / 2)};
}

glm::quat facing(glm::vec3 direction, glm::vec3 up) {
    return glm::quat_cast(axes_along(unit_or(direction, {0, 0, 1}), up));
}

glm::quat blend(glm::quat from, glm::quat to, float amount) {
    const float signed_cosine = glm::dot(from, to);
    const glm::quat nearer = signed_cosine < 0 ? -to : to;
    const float cosine = std::abs(signed_cosine);
    // Up to 11 degrees apart, the chord strays from the arc by under a five-hundredth of a degree.
    constexpr float nearly_straight = 0.995F;
    if (cosine > nearly_straight) {
        return glm::normalize(from * (1 - amount) + nearer * amount);
    }
    const float angle = math::acos(cosine);
    return glm::normalize(from * math::sin((1 - amount) * angle) + nearer * math::sin(amount * angle));
}

Transform blend(const Transform& from, const Transform& to, float amount) {
    return {glm::mix(from.position, to.position, amount), blend(from.rotation, to.rotation, amount),
            glm::mix(from.scale, to.scale, amount)};
}

bool Bounds::empty() const {
    return !(low.x <= high.x && low.y <= high.y && low.z <= high.z);
}

glm::vec3 Bounds::center() const {
    return empty() ? glm::vec3(0) : low * 0.5F + high * 0.5F;
}

float Bounds::radius() const {
    return empty() ? 0 : glm::length(high * 0.5F - low * 0.5F);
}

Bounds Bounds::transformed(const glm::mat4& matrix) const {
    if (empty()) {
        return {};
    }
    const glm::vec3 half = high * 0.5F - low * 0.5F;
    const glm::vec3 middle = transform_point(matrix, center());
    const glm::vec3 reach = glm::abs(glm::vec3(matrix[0])) * half.x +
                            glm::abs(glm::vec3(matrix[1])) * half.y + glm::abs(glm::vec3(matrix[2])) * half.z;
    return {middle - reach, middle + reach};
}

void Bounds::include(glm::vec3 point) {
    low = glm::min(low, point);
    high = glm::max(high, point);
}

void Bounds::include(const Bounds& other) {
    low = glm::min(low, other.low);
    high = glm::max(high, other.high);
}

}  // namespace rr
