#include <algorithm>
#include <array>

#include <doctest/doctest.h>

#include "support/psx_canvas.hpp"
#include "support/same_pictures.hpp"

namespace rr::psx {
namespace {

using namespace rr::test;

constexpr Rect patch{0, 0, 8, 8};

Image<Pixel> drawn(const Command auto& command, bool dither = true) {
    Gpu gpu = make_canvas({.dither = dither});
    gpu.upload(spare_page.origin, Image<Pixel>(patch.size(), grey_level(16)));
    gpu.draw(command);
    return snapshot(gpu, patch);
}

Image<Pixel> checker() {
    return make_image(patch.size(), [](int x, int y) { return grey_level(15 + (x + y) % 2); });
}

Image<Pixel> plain() {
    return Image<Pixel>(patch.size(), grey_level(16));
}

TEST_CASE("dither: shaded grey 128 is a checker of 15 and 16") {
    CHECK(drawn(quad_over(patch)) == checker());
    CHECK(drawn(quad_over(patch), false) == plain());
}

TEST_CASE("dither: a rectangle is plain 16, textured or not") {
    CHECK(drawn(Sprite{.size = patch.size()}) == plain());
    CHECK(drawn(Sprite{.size = patch.size(), .texture = spare_page}) == plain());
}

TEST_CASE("dither: of flat polygons, only those that modulate a texture are dithered") {
    Quad quad = quad_over(patch);
    quad.shading = Shading::flat;
    CHECK(drawn(quad) == plain());
    quad.texture = spare_page;
    CHECK(drawn(quad) == checker());
    quad.shading = Shading::raw_texture;
    CHECK(drawn(quad) == plain());
}

TEST_CASE("dither: lines are dithered") {
    Gpu gpu = make_canvas({.dither = true});
    for (int y = 0; y < patch.bottom; ++y) {
        gpu.draw(Line{.vertices = {{{.position = {0, y}}, {.position = {patch.right, y}}}}});
    }
    CHECK_SAME_VRAM(snapshot(gpu, patch), checker());
}

TEST_CASE("dither: every grey gets the matrix added, is clamped, and loses three bits") {
    constexpr std::array<std::array<int, 4>, 4> matrix{
        {{-4, 0, -3, 1}, {2, -2, 3, -1}, {-3, 1, -4, 0}, {3, -1, 2, -2}}};
    Gpu gpu = make_canvas({.dither = true});
    for (int value = 0; value < 256; ++value) {
        CAPTURE(value);
        gpu.draw(quad_over(patch, grey(value)));
        CHECK_SAME_VRAM(snapshot(gpu, patch), make_image(patch.size(), [&](int x, int y) {
                            return grey_level(std::clamp(value + matrix[y % 4][x % 4], 0, 255) >> 3);
                        }));
    }
}

}  // namespace
}  // namespace rr::psx
