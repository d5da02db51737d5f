#pragma once

#include <glm/matrix.hpp>

#include "atmosphere/common/pixel_plane.hpp"
#include "atmosphere/geometry/viewpoint.hpp"

namespace rr::fx::weather {

/// Smoother surfaces than these are traced pixel by pixel, and are traced at all.
inline constexpr float sharp_roughness = 0.2F;
inline constexpr float glossy_roughness = 0.55F;

/// Takes a point that is relative to an eye to (x, y, 1) times its depth in some view with perspective. Whole
/// coordinates are the pixels' centres.
struct Projector {
    glm::mat3 matrix{1};
    glm::vec3 offset{0, 0, 0};

    static Projector of(const atmos::Viewpoint& view, glm::vec3 eye) {
        const raster::Projection& lens = view.projection;
        const glm::mat3 to_pixels{
            {lens.focal[0], 0, 0}, {0, lens.focal[1], 0}, {lens.center[0] - 0.5F, lens.center[1] - 0.5F, 1}};
        const glm::mat3 matrix = to_pixels * glm::transpose(view.axes);
        return {matrix, matrix * glm::vec3(glm::dvec3(eye) - view.origin)};
    }
};

/// A frame's light, a word to a pixel. The top bit is set on the sky, the next eight are a float's exponent,
/// and the rest are blue, green and red as shares of that power of two, in 7, 8 and 8 bits.
using Picture = atmos::PixelPlane<std::int32_t>;

/// What is traced on the screen: this frame's depths and an earlier frame's light.
struct Screen {
    Projector now{};
    ImageView<const float> depths{};
    float pixel_size = 0;  ///< Metres at a depth of 1.
    Projector pictured{};
    const Picture* picture = nullptr;
};

}  // namespace rr::fx::weather
