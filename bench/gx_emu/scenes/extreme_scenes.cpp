#include "gx_emu/scenes/builder.hpp"
#include "gx_emu/scenes/catalogue.hpp"

namespace rr::bench {
namespace {

/// What a frame costs before it has anything in it.
void build_one_triangle(SceneBuilder& builder) {
    builder.add({.centre = builder.place(32), .extent = {32, 32}, .near_w = 10});
    builder.scene().indices.resize(3);
    builder.end_draw({.shading = Shading::vertex_color});
}

/// A tunnel of 5,000 slivers, each from behind the camera to beyond the far plane. They meet the near plane
/// far outside the guard band.
void build_clipping(SceneBuilder& builder) {
    builder.add_texture(256, AlphaShape::holes, Mipmaps::all);
    Scene& scene = builder.scene();
    for (int sliver = 0; sliver < 5000; ++sliver) {
        const float angle = builder.between(0, 6.28F);
        const float radius = builder.between(4, 12);
        const auto add_corner = [&](float turn, float z, gx::Vec2 uv) {
            scene.indices.push_back(static_cast<std::uint32_t>(scene.vertices.size()));
            scene.vertices.push_back(
                {.position = {radius * coarse_cos(angle + turn), radius * coarse_sin(angle + turn), z},
                 .color = builder.color(),
                 .uv0 = uv});
        };
        add_corner(0, 5, {0, 0});
        add_corner(0.003F, 5, {0.02F, 0});
        add_corner(0, -1.5F * look::far_z, {0, 4});
    }
    builder.end_draw({});
}

/// One texture of 512x512 over the whole picture, and another to change it for.
void build_video(SceneBuilder& builder) {
    builder.add_texture(512, AlphaShape::holes, Mipmaps::none);
    builder.add_texture(512, AlphaShape::holes, Mipmaps::none);
    Patch screen = builder.full_screen(10, 10);
    screen.repeats = {1, 1};
    builder.add(screen);
    builder.end_draw({});
}

}  // namespace

std::span<const SceneRecipe> extreme_scenes() {
    static constexpr std::array<SceneRecipe, 3> recipes{{
        {"one_triangle", build_one_triangle},
        {"clipping", build_clipping},
        {"video", build_video},
    }};
    return recipes;
}

}  // namespace rr::bench
