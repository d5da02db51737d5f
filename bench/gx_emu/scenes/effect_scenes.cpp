#include <numbers>

#include "gx_emu/scenes/builder.hpp"
#include "gx_emu/scenes/catalogue.hpp"

namespace rr::bench {
namespace {

constexpr float ground_near_w = 10;
constexpr float ground_far_w = 30;

/// Adds textures, and lit ground that fills the picture and leaves an alpha of 0.
void add_ground(SceneBuilder& builder, int textures) {
    for (int texture = 0; texture < textures; ++texture) {
        builder.add_texture(128, AlphaShape::holes, Mipmaps::none);
    }
    Patch ground = builder.full_screen(ground_near_w, ground_far_w);
    ground.cells = {16, 12};
    ground.alpha = 0;
    builder.add(ground);
    builder.end_draw({.lit = true});
}

/// A ball of 192 triangles, half sunk in the ground.
void add_ball(SceneBuilder& builder, gx::Vec2 centre, float radius) {
    constexpr Size cells{12, 8};
    constexpr float pi = std::numbers::pi_v<float>;
    const float down = centre.y / builder.extent().y;
    const float w = 1 / ((1 - down) / ground_near_w + down / ground_far_w);
    builder.add_grid(cells);
    for (int row = 0; row <= cells.height; ++row) {
        const float from_pole = pi * static_cast<float>(row) / cells.height;
        for (int column = 0; column <= cells.width; ++column) {
            const float around = 2 * pi * static_cast<float>(column % cells.width) / cells.width;
            const float ring = coarse_sin(from_pole);
            const gx::Vec2 pixel{centre.x + radius * ring * coarse_sin(around),
                                 centre.y - radius * coarse_cos(from_pole)};
            builder.scene().vertices.push_back(
                {.position = builder.unproject(pixel, w * (1 - 0.15F * ring * coarse_cos(around))),
                 .color = {0, 0, 0, 64}});
        }
    }
}

/// 48 balls mark the ground inside them in the frame's alpha, and one quad then lights what is marked.
void build_volumes(SceneBuilder& builder) {
    Scene& scene = builder.scene();
    scene.keeps_alpha = true;
    add_ground(builder, 1);
    for (int ball = 0; ball < 48; ++ball) {
        const float radius = builder.between(0.06F, 0.16F) * builder.extent().y;
        add_ball(builder, builder.place(radius), radius);
        builder.end_draw({.shading = Shading::vertex_color, .blending = Blending::volume_back});
        scene.draws.push_back(scene.draws.back());
        scene.draws.back().surface.blending = Blending::volume_front;
    }
    builder.add(builder.full_screen(2, 2));
    builder.end_draw({.shading = Shading::vertex_color, .blending = Blending::volume_light});
}

/// The whole frame is copied, and 12 panes that together are as large as the picture show it refracted.
void build_grab(SceneBuilder& builder) {
    add_ground(builder, 2);
    const auto [width, height] = builder.extent();
    for (int pane = 0; pane < 12; ++pane) {
        builder.add({.centre = builder.place(height / 4),
                     .extent = {width / 4, height / 3},
                     .turn = builder.between(-0.3F, 0.3F),
                     .cells = {4, 4},
                     .near_w = 8 - static_cast<float>(pane) / 2});
        builder.end_draw({.shading = Shading::refracted}, {1});
        // A pane is at one distance, so its place on the screen can be interpolated like any coordinate.
        const Slice added = builder.scene().draws.back().vertices;
        for (SceneVertex& vertex : std::span(builder.scene().vertices).subspan(added.first)) {
            const auto [x, y, z] = vertex.position;
            vertex.uv1 = {(1 - x / z) / 2, (1 - y / z) / 2};
        }
    }
}

/// One full-screen layer.
void build_sixteen_stages(SceneBuilder& builder) {
    for (int texture = 0; texture < 4; ++texture) {
        builder.add_texture(256, AlphaShape::holes, Mipmaps::none);
    }
    Patch layer = builder.full_screen(10, 20);
    layer.texture_turn = 0.2F;
    builder.add(layer);
    builder.end_draw({.shading = Shading::sixteen_stages}, {0, 1, 2, 3});
}

/// 5,000 draws of one 10x10 quad, each with a surface and textures picked anew.
void build_tiny_draws(SceneBuilder& builder) {
    constexpr int textures = 16;
    for (int texture = 0; texture < textures; ++texture) {
        builder.add_texture(32, AlphaShape::disc, Mipmaps::none);
    }
    constexpr std::array<Surface, 6> surfaces{{
        {.shading = Shading::vertex_color},
        {},
        {.lit = true},
        {.alpha_tested = true},
        {.shading = Shading::four_stages, .lit = true},
        {.blending = Blending::translucent},
    }};
    for (int draw = 0; draw < 5000; ++draw) {
        builder.add({.centre = builder.place(8),
                     .extent = {10, 10},
                     .turn = builder.between(0, 6.28F),
                     .near_w = builder.between(3, 30),
                     .repeats = {0.6F, 0.6F}});
        const Surface& surface = surfaces.at(builder.below(surfaces.size()));
        builder.end_draw(surface, {builder.below(textures), builder.below(textures)});
    }
}

}  // namespace

std::span<const SceneRecipe> effect_scenes() {
    static constexpr std::array<SceneRecipe, 4> recipes{{
        {"volumes", build_volumes},
        {"grab", build_grab},
        {"16_stages", build_sixteen_stages},
        {"tiny_draws", build_tiny_draws},
    }};
    return recipes;
}

}  // namespace rr::bench
