#include <doctest/doctest.h>

#include "support/psx_canvas.hpp"
#include "support/same_pictures.hpp"

namespace rr::psx {
namespace {

using namespace rr::test;

constexpr Rgb8 rising_red{255, 0, 0};
constexpr Rgb8 falling_blue{0, 0, 255};
/// Both triangles cover this, and the line where they cross runs down through it.
constexpr Rect overlap_area{140, 122, 180, 132};

/// A triangle around `depth` whose left end is `tilt` nearer, and whose right end is as much farther.
void add_tilted(OrderingTable& table, Gte& gte, int depth, int tilt, Rgb8 color) {
    const auto corner = [&](int x, int y, int z) {
        return ShortVector{static_cast<std::int16_t>(x), static_cast<std::int16_t>(y),
                           static_cast<std::int16_t>(depth + z)};
    };
    const auto [a, b, c] =
        gte.project(corner(-800, 400, -tilt), corner(800, 400, tilt), corner(0, -600, 0)).positions;
    table.add(gte.average_z3(), Triangle{.vertices = {{{a, color}, {b, color}, {c, color}}}});
}

Image<Pixel> draw_crossing(int red_depth, int blue_depth) {
    OrderingTable table;
    Gte gte = make_camera(256);
    gte.set_z_range(4096, table.bucket_count());
    add_tilted(table, gte, red_depth, 500, rising_red);
    add_tilted(table, gte, blue_depth, -500, falling_blue);
    Gpu gpu = make_canvas();
    gpu.draw(table);
    return snapshot(gpu, overlap_area);
}

TEST_CASE("depth sorting: crossing triangles show no intersection line, and swap whole") {
    // A Z buffer would show red on the left and blue on the right at every one of these depths.
    for (const int gap : {-40, -20, -10, 10, 20, 40}) {
        CAPTURE(gap);
        CHECK(draw_crossing(2000, 2000 + gap) ==
              Image<Pixel>(overlap_area.size(), to_pixel(gap < 0 ? falling_blue : rising_red)));
    }
}

TEST_CASE("depth sorting: at one depth the triangle added first ends on top") {
    CHECK_SAME_VRAM(draw_crossing(2000, 2000), Image<Pixel>(overlap_area.size(), to_pixel(rising_red)));
}

}  // namespace
}  // namespace rr::psx
