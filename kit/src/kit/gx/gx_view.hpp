#pragma once

// A View in the terms of the GameCube's transform unit.

#include <retroraster/gx/context.hpp>
#include <retroraster/kit/camera.hpp>

namespace rr {

inline gx::Vec3 to_gx(glm::vec3 vector) {
    return {vector.x, vector.y, vector.z};
}

gx::Projection gx_projection(const View& view);
/// Sets the projection, the viewport and the scissor.
void set_gx_view(gx::Context& context, const View& view);
void load_gx_positions(gx::Context& context, const glm::mat4& to_eye);
void load_gx_normals(gx::Context& context, const glm::mat3& to_eye);

/// The distance along the view that a value of the Z buffer stands for.
float depth_from_gx(const gx::Projection& projection, std::uint32_t stored);

}  // namespace rr
