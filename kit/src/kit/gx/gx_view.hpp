#pragma once

// A View in the terms of the GameCube's transform unit.

#include <retroraster/gx/context.hpp>
#include <retroraster/kit/camera.hpp>

#include "kit/render/distances.hpp"

namespace rr {

gx::Projection gx_projection(const View& view);
/// Sets the projection, the viewport and the scissor.
void set_gx_view(gx::Context& context, const View& view);
void load_gx_positions(gx::Context& context, const glm::mat4& to_eye);
void load_gx_normals(gx::Context& context, const glm::mat3& to_eye);

DistanceCurve gx_distance_curve(const View& view);

}  // namespace rr
