#include "kit/gx/gx_view.hpp"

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

DistanceCurve gx_distance_curve(const View& view) {
    static_assert(gx::max_depth == empty_depth);
    constexpr float steps = empty_depth;
    const gx::Projection projection = gx_projection(view);
    const float scale = projection.scale.z * steps;
    const float shift = projection.shift.z * steps;
    return view.orthographic() ? DistanceCurve{.top = shift, .top_step = 1, .bottom = scale}
                               : DistanceCurve{.top = shift, .bottom = scale, .bottom_step = -1};
}

}  // namespace rr
