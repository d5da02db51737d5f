#pragma once

#include <glm/geometric.hpp>

#include "atmosphere/common/lens.hpp"

namespace rr::fx::atmos {

/// Finds where a pixel was in the last frame, as (x, y, 1) times some number. That is `turned` at the pixel,
/// plus `parallax` over the depth of what it shows.
struct Reprojection {
    Lens turned;
    glm::vec3 parallax{0, 0, 0};

    /// `travel` is how far the thing itself has moved.
    static Reprojection between(const View& before, const View& now, glm::vec3 travel, int scale) {
        const glm::vec2 focal = before.focal_length() / static_cast<float>(scale);
        const glm::vec2 middle = Lens::middle_of(before, scale) - 0.5F;
        const auto project = [&](glm::vec3 ray) {
            const float depth = glm::dot(ray, before.forward());
            const glm::vec2 aside{glm::dot(ray, before.right()), -glm::dot(ray, before.up())};
            return glm::vec3(aside * focal + middle * depth, depth);
        };
        const Lens lens = Lens::of(now, scale);
        return {{project(lens.origin), project(lens.across), project(lens.down)},
                project(now.eye() - before.eye() - travel)};
    }
};

}  // namespace rr::fx::atmos
