#include "classic/common/brush.hpp"

#include <array>

namespace rr::fx {

Brush::Brush(const Canvas& canvas) : canvas_(canvas), saved_(canvas.renderer.context()) {
    canvas.renderer.use_plain_state();
    use_world();
}

void Brush::use_world(const glm::mat4& to_world) const {
    canvas_.renderer.use_view(canvas_.view, to_world);
}

void Brush::use_screen() const {
    context().set(gx::Projection::orthographic(0, 1, 0, 1, 0, 1));
    context().load_position_matrix(gx::identity);
}

void Brush::use_fog(std::optional<Rgb8> color) const {
    if (const std::optional<Fog>& fog = canvas_.fog) {
        context().set(gx::Fog::between(gx::FogCurve::linear, fog->start, fog->end, color.value_or(fog->color),
                                       context().state().projection));
    }
}

void Brush::draw(const Geometry& geometry) const {
    context().draw(gx::Primitive::triangles, gx_vertices(geometry), geometry.indices);
}

void Brush::fill_screen(Rgba8 color) const {
    static constexpr std::array<gx::Vec3, 4> corners{{{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}}};
    static constexpr std::array<gx::Vec2, 4> uvs{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};
    use_screen();
    context().draw(
        gx::Primitive::quads,
        {.positions = corners, .colors = {gx::Attribute<Rgba8>::constant(color)}, .texcoords = {uvs}});
}

}  // namespace rr::fx
