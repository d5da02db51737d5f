// Seeded scenes that rest on float arithmetic or on where a pixel is sampled. Dolphin must draw their
// recordings within the conformance cases' limit: at most 2% of pixels more than 8 levels off.

#include <ostream>

#include "gx_emu/random_state.hpp"
#include "gx_emu/texture_inputs.hpp"
#include "support/dolphin.hpp"
#include "support/same_pictures.hpp"

namespace rr::gx {
namespace {

using test::any_float;
using test::Random;

constexpr Size close_frame_size{256, 256};

Texture gradient() {
    return Texture(
        test::painted({64, 64},
                      [](int x, int y) { return std::array{4 * x, 4 * y, 255 - 2 * (x + y), 255}; }),
        {.mipmaps = true});
}

/// Large triangles from `nearest` to `farthest` away. They stay within the view, because Dolphin cuts at its
/// sides where the hardware does not, and a cut shows in the colours.
test::RandomMesh mesh_in_view(Random& random, int count, float nearest, float farthest) {
    test::RandomMesh mesh(random, count);
    for (test::RandomMesh::Vertex& vertex : mesh.all) {
        const float distance = any_float(random, nearest, farthest);
        vertex.position = {any_float(random, -1, 1) * distance, any_float(random, -1, 1) * distance,
                           -distance};
    }
    return mesh;
}

Light any_light(Random& random) {
    const Rgba8 color = test::any_color(random);
    const Vec3 position = test::any_vector(random, 5);
    if (random.one_in(3)) {
        return Light::directional(position, color);
    }
    return random.one_in(2) ? Light::point(position, color, 6)
                            : Light::spot(position, {0.2F, 0.1F, -1}, 70, color, 20);
}

void lights_and_fog(Context& context, Random& random) {
    using enum FogCurve;
    const Projection projection = Projection::perspective(90, 1, 1, 50);
    context.set(projection);
    for (int draw = 0; draw < 4; ++draw) {
        for (int index = 0; index < max_lights; ++index) {
            context.set_light(index, any_light(random));
        }
        context.set_ambient_color(0, {30, 40, 50});
        context.set_color_control(0, {.lit = true,
                                      .lights = random.bits<std::uint8_t>(),
                                      .diffuse = test::any_up_to(random, Diffuse::clamped_cosine)});
        const FogCurve curve = test::one_of(random, {off, linear, exp, exp2, reverse_exp, reverse_exp2});
        context.set(Fog::between(curve, 3, 14, test::any_color(random).rgb(), projection));
        context.draw(Primitive::triangles, mesh_in_view(random, 6, 2, 9).vertices());
    }
}

void texgens(Context& context, Random& random) {
    using enum TexGenSource;
    context.set(Projection::perspective(90, 1, 1, 50));
    test::show_texture(context, gradient(), {.wrap_s = Wrap::mirror, .wrap_t = Wrap::mirror});
    context.load_post_matrix({{{0.5F, 0.1F, 0, 0.3F}, {-0.1F, 0.6F, 0, 0.2F}, {0, 0, 0.2F, 1}}},
                             post_slot(3));
    context.load_texture_matrix({{{0.2F, 0, 0.1F, 0.5F}, {0.1F, 0.2F, 0, 0.4F}, {0.02F, 0, -0.1F, 1}}},
                                texture_slot(2));
    context.set_tev({TevStage::modulate()});
    for (int draw = 0; draw < 4; ++draw) {
        context.set_texgens(
            {{.type = test::any_up_to(random, TexGenType::matrix3x4),
              .source = test::one_of(random, {position, normal, tangent, binormal, texcoord0, texcoord1}),
              .matrix = texture_slot(2),
              .normalize = random.one_in(3),
              .post_matrix = post_slot(3)}});
        context.draw(Primitive::triangle_strip, mesh_in_view(random, 4, 2, 9).vertices());
    }
}

void spread_texcoords(Context& context, Random& random) {
    test::show_texture(context, gradient(), {.mip = MipFilter::none});
    for (int cell = 0; cell < 16; ++cell) {
        const Vec3 centre{static_cast<float>(cell % 4 * 64 + 32), static_cast<float>(cell >> 2) * 64 + 32,
                          -0.5F};
        const auto size = static_cast<std::uint8_t>(12 * random.between(12, 21));
        context.set(LinesAndPoints{size, size, test::any_up_to(random, Spread::whole),
                                   test::any_up_to(random, Spread::whole)});
        context.set_texgen(0, {.spread_on_lines = !random.one_in(4), .spread_on_points = !random.one_in(4)});
        const Vec2 half = test::one_of(random, {Vec2{20, 5}, Vec2{-20, 8}, Vec2{6, 20}, Vec2{3, -20}});
        const bool line = random.one_in(2);
        context.begin(line ? Primitive::lines : Primitive::points);
        if (line) {
            context.position({centre.x - half.x, centre.y - half.y, centre.z}).texcoord({0.1F, 0.2F});
            context.position({centre.x + half.x, centre.y + half.y, centre.z}).texcoord({0.3F, 0.7F});
        } else {
            context.position(centre).texcoord({0.2F, 0.1F});
        }
        context.end();
    }
}

/// Triangles cross the near plane, and none goes behind the eye. Dolphin never cuts at the far plane, so they
/// cross that only when clipping is off.
void depth_clipping(Context& context, Random& random, bool clip) {
    context.set(Projection::perspective(90, 1, 3, clip ? 10 : 6));
    context.set(RasterMode{.clip_depth = clip});
    context.set(ZMode{.test = false});
    test::RandomMesh mesh = mesh_in_view(random, 24, 1.5F, 9);
    for (std::size_t index = 0; index < mesh.all.size(); index += 3) {
        mesh.all[index].position = {any_float(random, -4, 4), any_float(random, -4, 4), -4.5F};
    }
    context.draw(Primitive::triangles, mesh.vertices());
}

void check_against_dolphin(std::uint32_t seed, auto paint) {
    Random random(seed);
    Context context = test::make_gx_canvas({.efb_size = close_frame_size});
    std::vector<test::GxPicture> ours(6);
    context.start_recording();
    for (test::GxPicture& picture : ours) {
        paint(context, random);
        picture = test::end_frame(context, {.clear = Clear{}});
        context.clear();
    }
    const std::vector<test::GxPicture> theirs = test::play_in_dolphin(context.stop_recording());
    for (std::size_t frame = 0; frame < ours.size(); ++frame) {
        CAPTURE(frame);
        CHECK_FALSE(compare_pixels(theirs[frame].colors, Image<Rgba8>(close_frame_size),
                                   test::color_tolerance(8, 0.1, close_frame_size))
                        .matches());
        CHECK_SAME_PIXELS(ours[frame].colors, theirs[frame].colors,
                          test::color_tolerance(8, 0.02, close_frame_size));
    }
}

TEST_CASE("Dolphin lights and fogs random triangles much as we do" * test::needs_dolphin()) {
    check_against_dolphin(30, lights_and_fog);
}

TEST_CASE("Dolphin generates random texture coordinates much as we do" * test::needs_dolphin()) {
    check_against_dolphin(31, texgens);
}

TEST_CASE("Dolphin spreads textures over lines and points much as we do" * test::needs_dolphin()) {
    check_against_dolphin(32, spread_texcoords);
}

TEST_CASE("Dolphin draws much as we do with depth clipping on and off" * test::needs_dolphin()) {
    bool clip = true;
    check_against_dolphin(33, [&](Context& context, Random& random) {
        depth_clipping(context, random, clip);
        clip = !clip;
    });
}

}  // namespace
}  // namespace rr::gx
