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
    scene.on_grid = false;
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
    builder.scene().is_reel = true;
    builder.end_draw({});
}

/// The game frame's corners, taken in twos or one by one.
template <gx::Primitive Kind>
void build_game_as(SceneBuilder& builder) {
    scene_named("game").build(builder);
    builder.scene().primitive = Kind;
}

/// 20,000 textured triangles of 32 pixels, each with a draw of its own.
void build_single_calls(SceneBuilder& builder) {
    builder.add_texture(32, AlphaShape::holes, Mipmaps::none);
    Scene& scene = builder.scene();
    for (int triangle = 0; triangle < 20000; ++triangle) {
        builder.add({.centre = builder.place(8),
                     .extent = {8, 8},
                     .near_w = builder.between(3, 30),
                     .repeats = {0.25F, 0.25F}});
        // Its second triangle goes, and with it the third vertex.
        scene.indices.resize(scene.indices.size() - 3);
        scene.indices.back() = 2;
        scene.vertices.erase(scene.vertices.end() - 2);
        builder.end_draw({});
    }
}

/// 10,000 textured quads of one colour each, in one draw.
void add_cut_quads(SceneBuilder& builder, Patch (*next)(SceneBuilder&)) {
    builder.add_texture(256, AlphaShape::holes, Mipmaps::none);
    for (int quad = 0; quad < 10000; ++quad) {
        Patch patch = next(builder);
        patch.repeats = {0.05F, 0.05F};
        patch.one_color = true;
        builder.add(patch);
    }
    builder.end_draw({});
}

/// The near plane cuts every triangle, in plain view.
void build_near_plane(SceneBuilder& builder) {
    builder.scene().on_grid = false;
    add_cut_quads(builder, [](SceneBuilder& from) {
        return Patch{.centre = from.place(8),
                     .extent = {8, 12},
                     .turn = from.between(0.5F, 1),
                     .near_w = look::near_z * from.between(0.7F, 0.9F),
                     .far_w = look::near_z * from.between(1.2F, 1.6F)};
    });
}

/// Every triangle reaches from just inside the left or right edge to far beyond the guard band.
void build_guard_band(SceneBuilder& builder) {
    add_cut_quads(builder, [](SceneBuilder& from) {
        const float width = from.extent().x;
        const float beyond = width - from.between(8, 24);
        return Patch{.centre = {from.below(2) == 0 ? -beyond : width + beyond, from.place(4).y},
                     .extent = {2 * width, 4},
                     .near_w = from.between(3, 30)};
    });
}

}  // namespace

std::span<const SceneRecipe> extreme_scenes() {
    static constexpr std::array<SceneRecipe, 8> recipes{{
        {"one_triangle", build_one_triangle},
        {"single_calls", build_single_calls},
        {"lines", build_game_as<gx::Primitive::lines>},
        {"points", build_game_as<gx::Primitive::points>},
        {"clipping", build_clipping},
        {"near_plane", build_near_plane},
        {"guard_band", build_guard_band},
        {"changing_texture", build_video},
    }};
    return recipes;
}

}  // namespace rr::bench
