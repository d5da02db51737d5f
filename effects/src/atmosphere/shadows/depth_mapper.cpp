#include "atmosphere/shadows/depth_mapper.hpp"

#include <retroraster/kit/math.hpp>

#include "kit/vectors.hpp"

namespace rr::fx::atmos {
namespace {

/// One that sees a little more than the viewpoint.
View culling_view(const Viewpoint& from) {
    const raster::Projection& projection = from.projection;
    const float height = static_cast<float>(projection.size.height) / projection.focal[1];
    const float back = projection.orthographic ? 1 - projection.near_depth : 0;
    const glm::vec3 eye(from.origin - glm::dvec3(from.axes[2] * back));
    // Far from the origin, only a far target keeps the direction.
    Camera camera{.position = eye,
                  .target = eye + from.axes[2] * (1000 + glm::length(eye)),
                  .up = -from.axes[1],
                  .near_depth = projection.near_depth + back,
                  .far_depth = projection.far_depth + back};
    if (projection.orthographic) {
        camera.orthographic_height = height;
    } else {
        camera.field_of_view = 2 * math::atan(height / 2) / radians_per_degree;
    }
    return {camera, Rect::at({}, projection.size)};
}

float rough_depth_of(const raster::SurfaceDraw& draw) {
    if (draw.positions.empty()) {
        return 0;
    }
    const float* const middle = &draw.positions[draw.positions.size() / 6 * 3];
    const std::array<float, 4>& row = draw.to_eye[2];
    return row[0] * middle[0] + row[1] * middle[1] + row[2] * middle[2] + row[3];
}

}  // namespace

glm::mat3 map_axes(glm::vec3 forward) {
    // The shortest turn from straight down.
    const float rest = 1 - forward.y;
    const glm::vec3 right =
        rest < 1e-3F ? axes_along(forward, {0, 0, 1})[0]
                     : glm::vec3(1 - forward.x * forward.x / rest, forward.x, -forward.x * forward.z / rest);
    return {right, glm::cross(forward, right), forward};
}

DepthMapper::DepthMapper(const Workers& workers, const Execution& execution)
    : composer_(execution, Purpose::shadow_casting), rasterizer_(workers.scheduler, workers.isa) {}

bool DepthMapper::draw(const Scene& scene, const Viewpoint& from, ImageView<float> depths,
                       const Casters& casters) {
    const View view = culling_view(from);
    textures_.sweep();
    composer_.start(scene, view, 0);
    rasterizer_.begin(from.projection);
    draws_.clear();
    order_.clear();
    FrameStats unused;
    for (const int layer : composer_.layers()) {
        if (layer < 0) {
            continue;
        }
        for (const Surface& surface : composer_.surfaces_of(layer, unused)) {
            if (!casters || casters(surface)) {
                raster::SurfaceDraw both_sides = from.draw_of(surface, textures_);
                both_sides.cull = raster::Cull::none;
                order_.add(static_cast<std::uint32_t>(draws_.size()), -rough_depth_of(both_sides));
                draws_.push_back(both_sides);
            }
        }
    }
    // With the depths negated the nearest come first, and the rasterizer skips most of what they hide.
    for (const std::uint32_t index : order_.far_to_near()) {
        rasterizer_.add(draws_[index]);
    }
    if (rasterizer_.set_up() == 0) {
        return false;
    }
    rasterizer_.draw(depths);
    return true;
}

}  // namespace rr::fx::atmos
