#pragma once

// Small vector arithmetic for the kit's own sources.

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>

#include <retroraster/kit/colors.hpp>
#include <retroraster/kit/space.hpp>

namespace rr {

inline constexpr float radians_per_degree = std::numbers::pi_v<float> / 180;

inline bool is_finite(glm::vec3 vector) {
    return std::isfinite(vector.x) && std::isfinite(vector.y) && std::isfinite(vector.z);
}

/// The least and the greatest.
template <typename T>
constexpr std::pair<T, T> range_of(T a, T b, T c) {
    return {std::min(std::min(a, b), c), std::max(std::max(a, b), c)};
}

/// `vector` at length 1, or `fallback` if it has no direction.
inline glm::vec3 unit_or(glm::vec3 vector, glm::vec3 fallback) {
    const float length = glm::length(vector);
    return length > 0 && std::isfinite(length) ? vector / length : fallback;
}

/// Right-handed axes whose z is `front`, of length 1, and whose y is as near to `up` as can be.
inline glm::mat3 axes_along(glm::vec3 front, glm::vec3 up) {
    const glm::vec3 spare = std::abs(front.x) < 0.9F ? glm::vec3(1, 0, 0) : glm::vec3(0, 0, -1);
    const glm::vec3 side =
        unit_or(glm::cross(up, front), glm::normalize(spare - front * glm::dot(spare, front)));
    return {side, glm::cross(front, side), front};
}

inline glm::vec3 transform_point(const glm::mat4& matrix, glm::vec3 point) {
    return glm::vec3(matrix[0]) * point.x + glm::vec3(matrix[1]) * point.y + glm::vec3(matrix[2]) * point.z +
           glm::vec3(matrix[3]);
}

/// Whether it turns a left hand into a right one.
inline bool mirrors(const glm::mat4& matrix) {
    return glm::dot(glm::cross(glm::vec3(matrix[0]), glm::vec3(matrix[1])), glm::vec3(matrix[2])) < 0;
}

/// What turns the normals of a shape that `matrix` transforms. They must be brought to length 1 afterwards.
inline glm::mat3 normal_matrix(const glm::mat4& matrix) {
    // Dividing by the size first keeps the products of tiny or huge shapes within a float.
    const glm::vec3 reach =
        glm::abs(glm::vec3(matrix[0])) + glm::abs(glm::vec3(matrix[1])) + glm::abs(glm::vec3(matrix[2]));
    const glm::mat3 axes = glm::mat3(matrix) * (1 / (reach.x + reach.y + reach.z + 1e-30F));
    const glm::mat3 cofactors{glm::cross(axes[1], axes[2]), glm::cross(axes[2], axes[0]),
                              glm::cross(axes[0], axes[1])};
    return glm::dot(cofactors[2], axes[2]) < 0 ? -cofactors : cofactors;
}

/// The nearest of 0 to 255 to a channel from 0 to 1. NaN is 0.
inline std::uint8_t to_level(float channel) {
    return channel > 0 ? static_cast<std::uint8_t>(std::floor(glm::min(channel, 1.0F) * 255 + 0.5F)) : 0;
}

}  // namespace rr
