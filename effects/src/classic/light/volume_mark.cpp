#include "classic/light/volume_mark.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <retroraster/fail.hpp>

namespace rr::fx {

Solid solid_cube() {
    static constexpr std::array<glm::vec3, 8> corners{
        {{-1, -1, -1}, {1, -1, -1}, {-1, 1, -1}, {1, 1, -1}, {-1, -1, 1}, {1, -1, 1}, {-1, 1, 1}, {1, 1, 1}}};
    static constexpr std::array<std::uint32_t, 36> indices{0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6,
                                                           0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5,
                                                           0, 1, 5, 0, 5, 4, 2, 6, 7, 2, 7, 3};
    return {corners, indices};
}

std::uint8_t mark_level(float share) {
    return static_cast<std::uint8_t>(4 * std::floor(std::clamp(share, 0.0F, 1.0F) * 63 + 0.5F));
}

void require_alpha_to_mark(GxRenderer& renderer, std::string_view user) {
    if (renderer.context().state().format != gx::EfbFormat::rgba6) {
        fail("{} need destination alpha; make the GxRenderer with .format = gx::EfbFormat::rgba6", user);
    }
}

void use_flat_color(const Brush& brush, Rgba8 color) {
    brush->set_tev({{.color = {.d = gx::ColorInput::reg0}, .alpha = {.d = gx::AlphaInput::reg0}}});
    brush->set_texgens({});
    brush->set_tev_color(gx::TevRegister::reg0, color);
}

void draw_side(const Brush& brush, const Solid& solid, const SidePass& pass) {
    // The console's own fronts run clockwise.
    brush->set(pass.side == SidePass::Side::front ? gx::Cull::front : gx::Cull::back);
    brush->set(gx::ZMode{.test = pass.depth != gx::Compare::always, .compare = pass.depth, .write = false});
    brush->set(pass.blend);
    brush->draw(gx::Primitive::triangles, gx_vertices({.positions = solid.positions}), solid.indices);
}

void mark_volume(const Brush& brush, const Solid& solid, std::uint8_t level) {
    using enum SidePass::Side;
    use_flat_color(brush, {0, 0, 0, level});
    brush->set(gx::WriteMode{.color = false});
    // A surface inside hides only the far side. One before the solid hides both, and one behind it neither.
    draw_side(brush, solid, {back, gx::Compare::greater_equal, adding_blend});
    draw_side(brush, solid, {front, gx::Compare::greater, subtracting_blend});
}

void clear_marks(const Brush& brush, const Solid& solid) {
    use_flat_color(brush, {0, 0, 0, 0});
    brush->set(gx::WriteMode{.color = false});
    brush->set(gx::AlphaTest{});
    draw_side(brush, solid, {.side = SidePass::Side::back});
}

void spend_marks(const Brush& brush, const Canvas& canvas) {
    brush->set(gx::WriteMode{.dither = canvas.renderer.look().dither, .constant_alpha = 0});
}

}  // namespace rr::fx
