#include <algorithm>
#include <cmath>

#include <doctest/doctest.h>

#include <retroraster/psx/subdivide.hpp>

#include "support/psx_canvas.hpp"

namespace rr::psx {
namespace {

using namespace rr::test;

// A floor from depth 1 to 3 that fills 480 rows. At half that height, snapping its far vertices to whole
// pixels would cost more texels than the third level leaves.
constexpr Rect tall_screen{0, 0, 320, 480};
constexpr int projection_distance = 360;
constexpr int horizon = -240;
constexpr std::int16_t eye_height = 2000;
constexpr std::int16_t near_z = 1000;
constexpr std::int16_t far_z = 3000;
constexpr std::uint8_t far_v = 248;

constexpr ModelQuad floor_quad{{{.position = {-400, eye_height, far_z}, .uv = {0, far_v}},
                                {.position = {400, eye_height, far_z}, .uv = {0, far_v}},
                                {.position = {-400, eye_height, near_z}},
                                {.position = {400, eye_height, near_z}}}};

template <std::size_t Corners>
void draw_subdivided(Gpu& gpu, const std::array<ModelVertex, Corners>& polygon, int level) {
    Gte gte = make_camera(projection_distance);
    // The half makes vertices snap to the nearest row.
    gte.set_screen_offset(Fixed<16>::from_int(screen_center.x), Fixed<16>::from_ratio(2 * horizon + 1, 2));
    subdivide(polygon, level, [&](const auto& piece) {
        Polygon<Corners> projected{.texture = spare_page, .shading = Shading::raw_texture};
        std::ranges::transform(piece, projected.vertices.begin(), [&](const ModelVertex& vertex) {
            return Vertex{gte.project(vertex.position).position, vertex.color, vertex.uv};
        });
        gpu.draw(projected);
    });
}

/// The largest difference, in texels, between the v that `polygon` shows and that of true perspective.
double worst_error(const auto& polygon, int level) {
    Gpu gpu = make_canvas({.area = tall_screen});
    gpu.upload(spare_page.origin, make_image({1, 256}, [](int, int v) { return mask_bit | v; }));
    draw_subdivided(gpu, polygon, level);

    const ImageView<const Pixel> picture = gpu.vram().crop(tall_screen);
    double worst = 0;
    int covered = 0;
    for (int y = 0; y < picture.height(); ++y) {
        const double z = double{projection_distance} * eye_height / (y - horizon);
        const double true_v = far_v * (z - near_z) / (far_z - near_z);
        for (const Pixel pixel : picture.row(y)) {
            if (pixel != 0) {
                worst = std::max(worst, std::abs((pixel & 0xff) - true_v));
                ++covered;
            }
        }
    }
    REQUIRE(covered > 20000);
    return worst;
}

void check_error_halves(const auto& polygon) {
    // Unsplit, the error peaks at 2 - sqrt(3) of the texture.
    double before = worst_error(polygon, 0);
    CHECK(std::abs(before - (2 - std::sqrt(3.0)) * far_v) < 1);
    for (int level = 1; level <= 3; ++level) {
        CAPTURE(level);
        const double after = worst_error(polygon, level);
        CHECK(after <= before / 2);
        before = after;
    }
}

TEST_CASE("subdivision: on a floor from depth 1 to 3, the worst texture error at least halves each level") {
    check_error_halves(floor_quad);
    check_error_halves(ModelTriangle{floor_quad[1], floor_quad[2], floor_quad[3]});
}

}  // namespace
}  // namespace rr::psx
