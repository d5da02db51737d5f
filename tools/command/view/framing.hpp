#pragma once

#include <retroraster/core/executor.hpp>
#include <retroraster/kit/model.hpp>

namespace rr::cli {

/// A camera on a sphere about its target.
struct Orbit {
    static constexpr float field_of_view = 32;
    static constexpr float steepest = 90;

    glm::vec3 target{0, 0, 0};
    float distance = 1;
    float yaw = 0;    ///< Degrees from +z towards +x.
    float pitch = 0;  ///< Degrees above the level, up to `steepest` either way.

    [[nodiscard]] Camera camera() const;
};

/// The yaw and pitch that show a model best: from the front if it is flat, and else from three quarters.
Orbit best_side(const Model& model);

/// `orbit` with the target and distance at which the model fills a picture of `size` and stays within it
/// throughout `clip`, which may be null.
Orbit fitted(Orbit orbit, const Model& model, const Clip* clip, Size size, const Execution& execution);

}  // namespace rr::cli
