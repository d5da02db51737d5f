#pragma once

// Random vectors and turns, and distances between results.

#include <algorithm>
#include <cmath>
#include <limits>

#include <glm/geometric.hpp>

#include <retroraster/kit/random.hpp>
#include <retroraster/kit/space.hpp>

namespace rr::test {

inline glm::vec3 any_vector(rr::Random& random, float low = -1, float high = 1) {
    return {random.between(low, high), random.between(low, high), random.between(low, high)};
}

inline glm::quat any_rotation(rr::Random& random) {
    const glm::vec3 axis = any_vector(random);
    return turn(random.between(-6, 6), axis);
}

inline Transform any_transform(rr::Random& random) {
    return {any_vector(random), any_rotation(random), any_vector(random, 0.7F, 1.4F)};
}

/// NaN gives infinity, which std::max() cannot lose.
inline double gap(glm::dvec3 a, glm::dvec3 b) {
    const double length = glm::length(a - b);
    return std::isnan(length) ? std::numeric_limits<double>::infinity() : length;
}

/// q and -q are the same turn.
inline double turn_gap(glm::quat a, glm::quat b) {
    return std::min(glm::length(a - b), glm::length(a + b));
}

inline double gap(const glm::mat4& a, const glm::mat4& b) {
    return glm::length(a[0] - b[0]) + glm::length(a[1] - b[1]) + glm::length(a[2] - b[2]) +
           glm::length(a[3] - b[3]);
}

inline bool holds(const Bounds& bounds, glm::vec3 point, float margin = 0) {
    return glm::clamp(point, bounds.low - margin, bounds.high + margin) == point;
}

}  // namespace rr::test
