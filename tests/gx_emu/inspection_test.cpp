#include <array>

#include <retroraster/testing/doctest.hpp>

#include "support/errors.hpp"
#include "support/gx_canvas.hpp"

namespace rr::test {
namespace {

using gx::Inspection;

constexpr Rgba8 inspected_red{255, 0, 0, 255};
constexpr Rgba8 inspected_green{0, 255, 0, 255};

/// A red square, and a green one that is partly hidden behind it.
void draw_two_squares(gx::Context& context) {
    context.clear({.color = {0, 0, 90, 0}});
    draw_rect(context, {8, 8, 40, 40}, inspected_red, -0.25F);
    draw_rect(context, {24, 24, 56, 56}, inspected_green, -0.75F);
}

TEST_CASE("an inspection changes neither the state nor the depths, and the default one no pixel") {
    gx::Context context = make_gx_canvas();
    draw_two_squares(context);
    const GxPicture plain = picture_of(context);
    const gx::State state = context.state();
    for (const auto show : {Inspection::Show::wireframe, Inspection::Show::overdraw}) {
        context.inspect({.show = show, .filtering = false});
        draw_two_squares(context);
        CHECK(context.state() == state);
        CHECK(context.read_depths() == plain.depths);
    }
    context.inspect({});
    draw_two_squares(context);
    CHECK_SAME_PIXELS(context.read_colors(), plain.colors);
    CHECK(context.draw_count() == 2);
    CHECK_REFUSED(context.inspect({.show = static_cast<Inspection::Show>(3)}), "wireframe");
}

TEST_CASE("overdraw counts hidden primitives but not culled ones, in every EFB format") {
    for (const auto format : {gx::EfbFormat::rgb8, gx::EfbFormat::rgba6, gx::EfbFormat::rgb565}) {
        gx::Context context = make_gx_canvas({.efb_size = {64, 64}, .format = format});
        context.inspect({.show = Inspection::Show::overdraw});
        draw_two_squares(context);
        for (int layer = 0; layer < 20; ++layer) {
            draw_rect(context, {60, 0, 64, 4});
        }
        context.set(gx::Cull::front);
        draw_rect(context, {0, 0, 64, 64});
        const auto layers = [&](Point pixel) {
            return context.peek_color(pixel).r / Inspection::overdraw_step;
        };
        CHECK(context.peek_color({2, 2}).rgb() == Rgb8{});
        CHECK(layers({10, 10}) == 1);
        CHECK(layers({30, 30}) == 2);
        CHECK(layers({62, 2}) == 20);
    }
}

TEST_CASE("a wireframe is the lines round each triangle, coloured by what the draw writes") {
    const std::array corners = corners_of({8, 8, 40, 56});
    constexpr std::array<std::uint16_t, 4> as_strip{1, 0, 2, 3};
    constexpr std::array<std::uint16_t, 12> sides{1, 0, 0, 2, 2, 1, 0, 3, 3, 2, 2, 0};
    constexpr Rgb8 grey{224, 224, 224};
    constexpr Rgb8 blue{48, 144, 224};
    constexpr Rgb8 orange{255, 160, 48};
    for (const Rgb8 color : {grey, blue, orange}) {
        const Rgba8 ink{color.r, color.g, color.b};
        gx::Context lines = make_gx_canvas();
        lines.draw(gx::Primitive::lines,
                   {.positions = corners, .colors = {gx::Attribute<Rgba8>::constant(ink)}}, sides);

        gx::Context context = make_gx_canvas();
        context.inspect({.show = Inspection::Show::wireframe});
        context.set(gx::ZMode{.write = color == grey});
        context.set(gx::WriteMode{.color = color != orange});
        context.draw(gx::Primitive::triangle_strip,
                     {.positions = corners, .colors = {gx::Attribute<Rgba8>::constant(inspected_red)}},
                     as_strip);
        CHECK_SAME_PIXELS(context.read_colors(), lines.read_colors());
    }
}

TEST_CASE("without filtering, a texture is drawn as a nearest sampler draws its largest level") {
    Image<Rgba8> checker({32, 32});
    for (int index = 0; index < 32 * 32; ++index) {
        checker(index % 32, index / 32) = index % 3 == 0 ? inspected_red : inspected_green;
    }
    const gx::Texture texture(checker, {.mipmaps = true});
    const auto picture = [&](const Inspection& inspection, const gx::Sampler& sampler) {
        gx::Context context = make_gx_canvas();
        context.inspect(inspection);
        show_texture(context, texture, sampler);
        draw_rect(context, {0, 0, 50, 50});
        draw_rect(context, {52, 52, 63, 63});
        return context.read_colors();
    };
    const Image<Rgba8> nearest = picture(
        {}, {.magnify = gx::Filter::nearest, .minify = gx::Filter::nearest, .mip = gx::MipFilter::none});
    CHECK_SAME_PIXELS(picture({.filtering = false}, {}), nearest);
    CHECK(picture({}, {}) != nearest);
}

TEST_CASE("a draw limit leaves the frame as it was then, whatever is drawn, listed or cleared later") {
    gx::Context context = make_gx_canvas();
    context.begin_list();
    draw_two_squares(context);
    context.clear();
    const gx::DisplayList list = context.end_list();

    context.inspect({.draw_limit = 1});
    context.call(list);
    gx::Texture copy;
    context.copy_to_texture(copy, {.clear = gx::Clear{}});
    CHECK(copy.size() == Size{64, 64});
    CHECK(context.draw_count() == 2);
    CHECK(context.peek_color({30, 30}) == inspected_red);
    CHECK(context.peek_color({50, 50}).rgb() == Rgb8{0, 0, 90});

    const std::array corners = corners_of({0, 0, 8, 8});
    constexpr std::array<std::uint16_t, 3> wrong{0, 1, 4};
    CHECK_THROWS_AS(
        context.draw(gx::Primitive::triangles,
                     {.positions = corners, .colors = {gx::Attribute<Rgba8>::constant(inspected_red)}},
                     wrong),
        Error);
}

}  // namespace
}  // namespace rr::test
