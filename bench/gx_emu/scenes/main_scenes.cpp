#include <cmath>

#include "gx_emu/scenes/builder.hpp"
#include "gx_emu/scenes/catalogue.hpp"

namespace rr::bench {
namespace {

/// Full-screen layers in perspective, back to front, so that every pixel passes the depth test.
void add_layers(SceneBuilder& builder, int count, const Surface& surface) {
    builder.add_texture(256, AlphaShape::holes, Mipmaps::none);
    builder.add_texture(256, AlphaShape::holes, Mipmaps::none);
    for (int layer = 0; layer < count; ++layer) {
        const float w = 20 - static_cast<float>(layer * 16) / static_cast<float>(count);
        Patch patch = builder.full_screen(w, w * 2);
        patch.texture_turn = 0.2F + static_cast<float>(layer) * 0.4F;
        builder.add(patch);
        builder.end_draw(surface, {0, 1});
    }
}

void build_fill(SceneBuilder& builder) {
    add_layers(builder, 8, {});
}

void build_tev(SceneBuilder& builder) {
    add_layers(builder, 4, {.shading = Shading::four_stages, .alpha_tested = true});
}

/// 2,000 sprites of 48x48 pixels in one draw.
void build_blend(SceneBuilder& builder) {
    builder.add_texture(64, AlphaShape::disc, Mipmaps::none);
    for (int sprite = 0; sprite < 2000; ++sprite) {
        builder.add({.centre = builder.place(24),
                     .extent = {48, 48},
                     .near_w = 50 - static_cast<float>(sprite) * 0.02F,
                     .one_color = true});
    }
    builder.end_draw({.blending = Blending::translucent});
}

/// 100,000 lit triangles of 8 pixels in 50 draws.
void build_small(SceneBuilder& builder) {
    builder.add_texture(256, AlphaShape::holes, Mipmaps::none);
    for (int mesh = 0; mesh < 50; ++mesh) {
        builder.add(builder.fine_mesh({40, 25}));
        builder.end_draw({.lit = true});
    }
}

constexpr int game_textures = 16;

void add_game_backdrop(SceneBuilder& builder) {
    const auto [width, height] = builder.extent();
    for (int quarter = 0; quarter < 4; ++quarter) {
        builder.add(
            {.centre = {width * (quarter % 2 == 0 ? 0.25F : 0.75F), height * (quarter < 2 ? 0.25F : 0.75F)},
             .extent = {width / 2, height / 2},
             .cells = {2, 2},
             .near_w = 35,
             .far_w = 90,
             .repeats = {2, 2},
             .texture_turn = static_cast<float>(quarter)});
        builder.end_draw({.shading = quarter == 0 ? Shading::four_stages : Shading::modulated, .lit = true},
                         {quarter, 8});
    }
}

struct ObjectSize {
    float share;  ///< Of the picture's area.
    int cells;    ///< Along each side.
};

void add_game_object(SceneBuilder& builder, ObjectSize size, Blending blending) {
    const auto [width, height] = builder.extent();
    const int ninth = builder.below(9);
    Surface surface{.lit = true, .blending = blending};
    if (blending == Blending::opaque) {
        surface.shading = ninth == 6 || ninth == 7 ? Shading::four_stages : Shading::modulated;
        surface.alpha_tested = ninth == 8;
    }
    const float side = std::sqrt(size.share * width * height);
    const gx::Vec2 centre = builder.place(side * 0.7F);
    const float w = builder.between(3, 22);
    const float turn = builder.between(0, 6.28F);
    const float slope = builder.between(1.05F, 1.5F);
    const float repeats = builder.between(0.4F, 2.5F) * side * 640 / width / 200;
    const std::array<int, 4> textures{builder.below(game_textures), builder.below(game_textures)};
    builder.add({.centre = centre,
                 .extent = {side, side},
                 .turn = turn,
                 .cells = {size.cells, size.cells},
                 .jitter = 0.2F,
                 .near_w = w,
                 .far_w = w * slope,
                 .repeats = {repeats, repeats}});
    builder.end_draw(surface, textures);
}

/// 21,270 triangles in 300 draws, which cover the picture 2.5 times. The last 30 draws are translucent.
void build_game(SceneBuilder& builder) {
    for (int texture = 0; texture < game_textures; ++texture) {
        builder.add_texture(texture < game_textures / 2 ? 256 : 128, AlphaShape::holes, Mipmaps::all);
    }
    add_game_backdrop(builder);
    constexpr ObjectSize large{0.0216F, 4};
    constexpr ObjectSize medium{0.0045F, 5};
    constexpr ObjectSize little{0.00135F, 7};
    constexpr std::array sizes{large, medium, medium, medium, little, little, little, little};
    for (std::size_t object = 0; object < 296; ++object) {
        add_game_object(builder, sizes[object % sizes.size()],
                        object < 266 ? Blending::opaque : Blending::translucent);
    }
}

}  // namespace

std::span<const SceneRecipe> main_scenes() {
    static constexpr std::array<SceneRecipe, 5> recipes{{
        {"fill", build_fill},
        {"tev", build_tev},
        {"blend", build_blend},
        {"small", build_small},
        {"game", build_game},
    }};
    return recipes;
}

}  // namespace rr::bench
