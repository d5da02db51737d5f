#include <doctest/doctest.h>

#include "support/psx_canvas.hpp"
#include "support/same_pictures.hpp"

namespace rr::psx {
namespace {

using namespace rr::test;

/// A triangle at the depth where one unit is a tenth of a pixel.
Image<Pixel> draw_slid_by(int tenths) {
    Gte gte = make_camera(200);
    // Half a step off the pixel grid, so that the divider's last bit does not decide when a vertex jumps.
    gte.set_screen_offset(Fixed<16>::from_ratio(16005, 100), Fixed<16>::from_ratio(12005, 100));
    gte.set_translation({tenths, 0, 2000});
    const auto [a, b, c] = gte.project({-300, -200, 0}, {400, -50, 0}, {50, 350, 0}).positions;

    Gpu gpu = make_canvas();
    gpu.draw(Triangle{.vertices = {{{a, {255, 0, 0}}, {b, {0, 255, 0}}, {c, {0, 0, 255}}}}});
    return snapshot(gpu, screen);
}

TEST_CASE("vertex snapping: a triangle sliding 0.1 pixels a frame stands still, then jumps a whole pixel") {
    const Image<Pixel> start = draw_slid_by(0);
    REQUIRE(start(screen_center.x, screen_center.y) != 0);
    for (int frame = 1; frame <= 30; ++frame) {
        CAPTURE(frame);
        const int jumps = frame / 10;
        const auto jumped = [&](int x, int y) { return x < jumps ? 0 : start(x - jumps, y); };
        CHECK_SAME_VRAM(draw_slid_by(frame), make_image(screen.size(), jumped));
    }
}

TEST_CASE("vertex snapping: positions stop at -1024 and 1023, and are still drawn") {
    Gte gte = make_camera(200);
    const Point far_left = gte.project({-30000, 0, 400}).position;
    CHECK(far_left.x == -1024);
    CHECK(gte.project({30000, 0, 400}).position.x == 1023);

    Gpu gpu = make_canvas({.offset = Point{1023, 0}});
    gpu.draw(Sprite{.position = far_left, .size = {2, 1}, .color = grey(255)});
    CHECK(gpu.vram()(0, far_left.y) == grey_level(31));
}

}  // namespace
}  // namespace rr::psx
