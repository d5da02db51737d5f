#include "classic/heat/sampling.hpp"

#include <retroraster/fail.hpp>
#include <retroraster/kit/noise.hpp>

#include "classic/heat/cards.hpp"

namespace rr::fx::heat {
namespace {

/// The pixels that the grab's texels stand for, which leave out an odd last row or column.
Rect halved_pixels(const Grab& grab) {
    const Size texels = grab.color().size();
    return Rect::at(grab.area().origin(), {2 * texels.width, 2 * texels.height});
}

}  // namespace

Rect copied_area(const Canvas& canvas) {
    const Rect area = intersection(canvas.view.viewport(), Rect::at({}, canvas.renderer.size()));
    return area.empty() ? Rect{0, 0, 1, 1} : area;
}

void require_taken(const Grab& grab) {
    if (!grab.color()) {
        fail("the grab is empty; call Grab::take() once the scene is drawn, and before this effect");
    }
}

gx::TexGen project_grab(const Brush& brush, const Grab& grab, const View& view, const glm::mat4& to_world) {
    const glm::mat4 to_eye = view.to_eye(to_world);
    const auto eye_row = [&](int axis) {
        return glm::vec4(to_eye[0][axis], to_eye[1][axis], to_eye[2][axis], to_eye[3][axis]);
    };
    const Rect area = halved_pixels(grab);
    const glm::vec2 center = view.center() - glm::vec2(area.left, area.top);
    const glm::vec4 q = view.orthographic() ? glm::vec4(0, 0, 0, 1) : -eye_row(2);
    const glm::vec4 s =
        (center.x * q + view.focal_length().x * eye_row(0)) / static_cast<float>(area.width());
    const glm::vec4 t =
        (center.y * q - view.focal_length().y * eye_row(1)) / static_cast<float>(area.height());
    brush->load_texture_matrix({{{s.x, s.y, s.z, s.w}, {t.x, t.y, t.z, t.w}, {q.x, q.y, q.z, q.w}}},
                               gx::texture_slot(0));
    brush->set_texture(0, grab.color());
    return {.type = gx::TexGenType::matrix3x4,
            .source = gx::TexGenSource::position,
            .matrix = gx::texture_slot(0)};
}

gx::TexGen lay_on_screen(const Brush& brush, const View& view, const Rect& area, gx::MatrixSlot slot) {
    const Rect& viewport = view.viewport();
    const glm::vec2 size(area.width(), area.height());
    const glm::vec2 scale = glm::vec2(viewport.width(), viewport.height()) / size;
    const glm::vec2 shift = glm::vec2(viewport.left - area.left, viewport.top - area.top) / size;
    brush->load_texture_matrix({{{scale.x, 0, 0, shift.x}, {0, scale.y, 0, shift.y}, {0, 0, 0, 1}}}, slot);
    return {.source = gx::TexGenSource::position, .matrix = slot};
}

gx::TexGen lay_grab_on_screen(const Brush& brush, const Grab& grab, const View& view) {
    brush->set_texture(0, grab.color());
    return lay_on_screen(brush, view, halved_pixels(grab), gx::texture_slot(0));
}

gx::TevStage grab_stage() {
    return {.color = {.d = gx::ColorInput::texture}, .texture = 0};
}

gx::Texture make_shimmer() {
    constexpr int waves = 4;
    return painted_texture({64, 64}, {.format = gx::TextureFormat::ia8}, [](glm::vec2 uv) {
        const auto offset = [&](std::uint32_t seed) {
            return 0.5F + 0.75F * Noise{seed, {waves, waves}}.smooth(uv.x * waves, uv.y * waves);
        };
        return glm::vec4(glm::vec3(offset(1)), offset(2));
    });
}

gx::TevStage bent_grab_stage(const Brush& brush, const gx::Texture& shimmer, const View& view,
                             float strength) {
    // An offset reaches 128, and a texel of the grab is two pixels.
    const float texels = strength * static_cast<float>(view.viewport().height()) / (2 * 128);
    brush->set_texture(1, shimmer, {.wrap_s = gx::Wrap::repeat, .wrap_t = gx::Wrap::repeat});
    brush->set_indirect_stages({{.texcoord = 1, .texture = 1}});
    brush->set_indirect_matrix(0, gx::IndirectMatrix::of({{{texels, 0, 0}, {0, texels, 0}}}));
    gx::TevStage stage = grab_stage();
    stage.indirect = {.bias = {true, true, false}, .kind = gx::IndirectMatrixKind::constant};
    return stage;
}

}  // namespace rr::fx::heat
