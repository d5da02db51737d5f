#include <algorithm>

#include <doctest/doctest.h>

#include "support/psx_canvas.hpp"
#include "support/same_pictures.hpp"

namespace rr::psx {
namespace {

using namespace rr::test;

/// The 32 grey levels, opaque, drawn one to a pixel with `color` at every vertex.
Image<Pixel> draw_levels(Rgb8 color) {
    Gpu gpu = make_canvas();
    gpu.upload(spare_page.origin, make_image({32, 1}, [](int u, int) { return mask_bit | grey_level(u); }));
    Quad quad = quad_over({0, 0, 32, 1}, color, {32, 0});
    quad.texture = spare_page;
    gpu.draw(quad);
    return snapshot(gpu, {0, 0, 32, 1});
}

TEST_CASE("lit look: colour 128 keeps a texel") {
    CHECK_SAME_VRAM(draw_levels(neutral),
                    make_image({32, 1}, [](int u, int) { return mask_bit | grey_level(u); }));
}

TEST_CASE("lit look: colour 255 nearly doubles a texel, up to white") {
    const auto doubled = [](int u, int) { return mask_bit | grey_level(std::clamp(2 * u - 1, 0, 31)); };
    CHECK_SAME_VRAM(draw_levels(grey(255)), make_image({32, 1}, doubled));
}

TEST_CASE("lit look: each channel is texel times colour over 128") {
    const auto tinted = [](int u, int) { return mask_bit | levels(u / 2, u / 4, std::min(u * 3 / 2, 31)); };
    CHECK_SAME_VRAM(draw_levels({64, 32, 192}), make_image({32, 1}, tinted));
}

TEST_CASE("lit look: a magnified texture is not filtered") {
    Gpu gpu = make_canvas();
    const auto stripes = [](int u, int) { return u % 2 == 0 ? levels(31, 0, 0) : levels(0, 0, 31); };
    gpu.upload(spare_page.origin, make_image({5, 1}, stripes));
    Quad quad = quad_over({0, 0, 64, 1}, neutral, {4, 0});
    quad.texture = spare_page;
    gpu.draw(quad);
    // Coordinates round to the nearest texel, so the stripes of 16 pixels start half a stripe early.
    CHECK_SAME_VRAM(snapshot(gpu, {0, 0, 64, 1}),
                    make_image({64, 1}, [&](int x, int y) { return stripes((x + 8) / 16, y); }));
}

TEST_CASE("lit look: vertices get ambient plus diffuse light, and pixels between are interpolated") {
    constexpr int ambient = 32;
    constexpr int diffuse = 192;
    constexpr Fixed12 strength = Fixed12::from_ratio(diffuse, 256);
    constexpr Fixed12 one = Fixed12::one();
    Gte gte;
    gte.set_background_color(grey(ambient));
    gte.set_light_matrix(Matrix::from_rows({.x = one}, {}, {}));
    gte.set_color_matrix(Matrix::from_columns({strength, strength, strength}, {}, {}));

    const Rgb8 facing = gte.light({.x = one});
    const Rgb8 in_shadow = gte.light({.x = -one});
    constexpr Angle sixty_degrees{Angle::turn / 6};
    CHECK(facing == grey(ambient + diffuse));
    CHECK(in_shadow == grey(ambient));
    CHECK(gte.light({cosine(sixty_degrees), sine(sixty_degrees), {}}) == grey(ambient + diffuse / 2));

    // One pixel for each step of brightness.
    Quad quad = quad_over({0, 0, diffuse, 1}, in_shadow);
    quad.vertices[1].color = quad.vertices[3].color = facing;
    Gpu gpu = make_canvas();
    gpu.draw(quad);
    CHECK_SAME_VRAM(snapshot(gpu, {0, 0, diffuse, 1}),
                    make_image({diffuse, 1}, [](int x, int) { return grey_level((ambient + x) / 8); }));
}

TEST_CASE("lit look: the picture is 320x240 in 15-bit colour") {
    Gpu gpu = make_canvas();
    gpu.set_display({});
    gpu.draw(Fill{screen, {0x87, 0x80, 0xff}});
    CHECK_SAME_PIXELS(gpu.scan_out(), Image<Rgba8>({320, 240}, {0x84, 0x84, 0xff}));
}

}  // namespace
}  // namespace rr::psx
