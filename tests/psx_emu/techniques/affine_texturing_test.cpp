#include <cstdlib>

#include <doctest/doctest.h>

#include "support/psx_canvas.hpp"

namespace rr::psx {
namespace {

using namespace rr::test;

TEST_CASE("affine texturing: midway along an edge from depth 1 to 3, u is a half and not a quarter") {
    constexpr std::uint8_t last_u = 200;
    Gpu gpu = make_canvas();
    // Each texel holds its own u. The mask bit keeps the first from being transparent.
    gpu.upload(spare_page.origin, make_image({256, 1}, [](int u, int) { return mask_bit | u; }));

    Gte gte = make_camera(200);
    const auto corner = [&](ShortVector position, std::uint8_t u) {
        return Vertex{.position = gte.project(position).position, .uv = {u, 0}};
    };
    const Quad wall{.vertices = {corner({-600, -400, 1000}, 0), corner({1200, -400, 3000}, last_u),
                                 corner({-600, 400, 1000}, 0), corner({1200, 400, 3000}, last_u)},
                    .texture = spare_page,
                    .shading = Shading::raw_texture};
    gpu.draw(wall);

    const auto u_at = [&](int x) { return gpu.vram()(x, screen_center.y) & 0xff; };
    const int left = wall.vertices[0].position.x;
    const int right = wall.vertices[1].position.x;
    REQUIRE(right - left > 150);
    CHECK(std::abs(u_at((left + right) / 2) - last_u / 2) <= 1);
    for (int x = left; x < right; ++x) {
        CAPTURE(x);
        CHECK(std::abs(u_at(x) - last_u * (x - left) / (right - left)) <= 1);
    }
}

}  // namespace
}  // namespace rr::psx
