#pragma once

#include <retroraster/kit/camera.hpp>

namespace rr::fx::atmos {

/// A vector that is linear in a pixel's coordinates. Whole coordinates are the pixels' centres.
struct Lens {
    glm::vec3 origin{0, 0, -1};
    glm::vec3 across{0, 0, 0};
    glm::vec3 down{0, 0, 0};

    /// The rays of a view with perspective, each reaching a depth of 1. A pixel is `scale` of the view's own
    /// across, and they count from the corner of its viewport.
    static Lens of(const View& view, int scale = 1) {
        const glm::vec2 pitch = static_cast<float>(scale) / view.focal_length();
        const glm::vec2 first = 0.5F - middle_of(view, scale);
        const glm::vec3 across = view.right() * pitch.x;
        const glm::vec3 down = view.up() * -pitch.y;
        return {view.forward() + across * first.x + down * first.y, across, down};
    }

    /// Where the axis meets the frame, in such pixels from its corner.
    static glm::vec2 middle_of(const View& view, int scale) {
        return glm::vec2(view.viewport().width(), view.viewport().height()) / static_cast<float>(2 * scale);
    }

    [[nodiscard]] glm::vec3 at(float x, float y) const { return origin + across * x + down * y; }
};

}  // namespace rr::fx::atmos
