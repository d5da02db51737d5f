#include "scenes/gx_lab/studio/stage.hpp"

#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>

namespace gallery::lab {

mat4 moved(vec3 offset) {
    return rr::Transform{.position = offset}.matrix();
}

mat4 scaled(vec3 factors) {
    return rr::Transform{.scale = factors}.matrix();
}

mat4 turned(vec3 axis, float turns) {
    return rr::Transform{.rotation = rr::turn(turns * full_turn, axis)}.matrix();
}

gx::Matrix3x4 to_gx(const mat4& matrix) {
    const auto row = [&](int y) {
        return gx::MatrixRow{matrix[0][y], matrix[1][y], matrix[2][y], matrix[3][y]};
    };
    return {row(0), row(1), row(2)};
}

Stage::Stage(gx::Context& context, const Moment& moment, const Porthole& where)
    : Moment(moment), gpu(context), porthole(where) {
    gx::State state;
    state.viewport = gx::Viewport::over(rr::Rect::at({}, gpu.efb_size()));
    state.scissor.area = porthole.scissor;
    state.raster.cull = gx::Cull::back;
    state.write.dither = settings.on("dither");
    state.format = gx::EfbFormat::rgba6;
    gpu.set(state);
    project(gx::Projection::frustum(1, -1, -1, 1, 1.5F, 60), eye_distance);
    face();
}

// The viewport is always the whole EFB, since the console cannot hold one that is far off the screen.
void Stage::project(gx::Projection projection, float gain) {
    const vec2 half = vec2(gpu.efb_size().width, gpu.efb_size().height) / 2.0F;
    const float sign = projection.type == gx::Projection::Type::perspective ? -1 : 1;
    const vec2 shift = (porthole.center / half - 1.0F) * sign;
    const vec2 scale = porthole.radius * gain / half;
    projection.scale = {scale.x, scale.y, projection.scale.z};
    projection.shift = {shift.x, -shift.y, projection.shift.z};
    gpu.set(projection);
}

void Stage::flatten(float depth) {
    project(gx::Projection::orthographic(1, -1, -1, 1, eye_distance - depth / 2, eye_distance + depth / 2),
            1);
}

void Stage::orbit(float tilt, float spin) {
    view_ = moved({0, 0, -eye_distance}) * turned(rightwards, tilt + turn.y) * turned(upwards, spin + turn.x);
    place(mat4(1));
}

void Stage::face() {
    view_ = moved({0, 0, -eye_distance});
    place(mat4(1));
}

void Stage::place(const mat4& model, gx::MatrixSlot slot) {
    const mat4 matrix = view_ * model;
    gpu.load_position_matrix(to_gx(matrix), slot);
    // Only the first ten slots have normal matrices of their own.
    if (slot < gx::position_slot(10)) {
        const glm::mat3 inverse = glm::inverse(glm::mat3(matrix));
        const auto row = [&](int y) { return std::array{inverse[y].x, inverse[y].y, inverse[y].z}; };
        gpu.load_normal_matrix({row(0), row(1), row(2)}, slot);
    }
}

void Stage::light(vec3 ambient, std::initializer_list<gx::Light> lights) {
    int count = 0;
    for (const gx::Light& light : lights) {
        gpu.set_light(count++, light);
    }
    gpu.set_ambient_color(0, to_rgb8(ambient));
    gpu.set_color_control(0, {.lit = true, .lights = static_cast<std::uint8_t>((1 << count) - 1)});
}

void Stage::light_second_channel(vec3 ambient, const gx::Light& light, gx::Attenuation attenuation) {
    constexpr int last = gx::max_lights - 1;
    gpu.set_light(last, light);
    gpu.set_channel_count(2);
    gpu.set_ambient_color(1, to_rgb8(ambient));
    gpu.set_color_control(
        1, {.lit = true,
            .material = gx::LightSource::constant,
            .lights = 1 << last,
            .diffuse =
                attenuation == gx::Attenuation::specular ? gx::Diffuse::none : gx::Diffuse::clamped_cosine,
            .attenuation = attenuation});
}

void Stage::draw(const Mesh& mesh) {
    gpu.draw(gx::Primitive::triangles, mesh.attributes(), mesh.indices);
}

void Stage::card(vec3 center, vec2 half_size, rr::Rgba8 color) {
    gpu.begin(gx::Primitive::quads);
    for (const vec2 corner : {vec2(-1, 1), vec2(1, 1), vec2(1, -1), vec2(-1, -1)}) {
        gpu.position(to_gx(center + vec3(corner * half_size, 0)))
            .color(color)
            .texcoord({(1 + corner.x) / 2, (1 - corner.y) / 2});
    }
    gpu.end();
}

void Stage::confine(float left, float right) {
    rr::Rect area = porthole.scissor;
    const auto column = [&](float x) {
        return std::clamp(nearest(porthole.center.x + x * porthole.radius), porthole.scissor.left,
                          porthole.scissor.right);
    };
    area.left = column(left);
    area.right = column(right);
    gpu.set(gx::Scissor{.area = area});
}

}  // namespace gallery::lab
