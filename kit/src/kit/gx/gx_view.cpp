#include "kit/gx/gx_view.hpp"

#include <limits>

namespace rr {

gx::Projection gx_projection(const View& view) {
    gx::Projection projection =
        view.orthographic() ? gx::Projection::orthographic(1, -1, -1, 1, view.near_depth(), view.far_depth())
                            : gx::Projection::frustum(1, -1, -1, 1, view.near_depth(), view.far_depth());
    projection.scale.x = 2 * view.focal_length().x / static_cast<float>(view.viewport().width());
    projection.scale.y = 2 * view.focal_length().y / static_cast<float>(view.viewport().height());
    return projection;
}

void set_gx_view(gx::Context& context, const View& view) {
    context.set(gx_projection(view));
    context.set(gx::Viewport::over(view.viewport()));
    context.set(gx::Scissor{.area = intersection(view.viewport(), Rect::at({}, context.efb_size()))});
}

void load_gx_positions(gx::Context& context, const glm::mat4& to_eye) {
    const auto row = [&](int axis) {
        return gx::MatrixRow{to_eye[0][axis], to_eye[1][axis], to_eye[2][axis], to_eye[3][axis]};
    };
    context.load_position_matrix({row(0), row(1), row(2)});
}

void load_gx_normals(gx::Context& context, const glm::mat3& to_eye) {
    const auto row = [&](int axis) { return std::array{to_eye[0][axis], to_eye[1][axis], to_eye[2][axis]}; };
    context.load_normal_matrix({row(0), row(1), row(2)});
}

float depth_from_gx(const gx::Projection& projection, std::uint32_t stored) {
    if (stored >= gx::max_depth) {
        return std::numeric_limits<float>::infinity();
    }
    const double clip = static_cast<double>(stored) / gx::max_depth - 1;
    const double scale = projection.scale.z;
    const double shift = projection.shift.z;
    return static_cast<float>(projection.type == gx::Projection::Type::perspective ? shift / (clip + scale)
                                                                                   : (shift - clip) / scale);
}

}  // namespace rr
