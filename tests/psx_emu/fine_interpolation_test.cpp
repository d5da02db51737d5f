// What a fine triangle has between its corners: texels, affine or in perspective, colours and depths.

#include <algorithm>
#include <cmath>
#include <limits>

#include <doctest/doctest.h>

#include "psx_emu/fine_inputs.hpp"

namespace rr::psx {
namespace {

using test::count_where;
using test::fine_between;
using test::sixteenths;

using FineUv = decltype(FineVertex::u);

/// Texel (u, v) of test::spare_page is u + 256 (v % 128), with the mask bit.
Gpu make_gpu_with_numbered_texels(const Rect& area) {
    Gpu gpu = test::make_canvas({.area = area, .dither = false});
    gpu.upload(test::spare_page.origin,
               test::make_image({256, 256}, [](int u, int v) { return mask_bit | u | (v << 8); }));
    return gpu;
}

FineTriangle showing_texels(FineTriangle triangle) {
    triangle.texture = test::spare_page;
    triangle.shading = Shading::raw_texture;
    return triangle;
}

TEST_CASE("midway along an edge from w 1 to w 3, u has gone a quarter of the way") {
    Gpu gpu = make_gpu_with_numbered_texels(test::screen);
    FineTriangle triangle =
        showing_texels(fine_between({{{0, 0}, {200 * sixteenths, 0}, {0, 200 * sixteenths}}}));
    triangle.vertices[1].u = FineUv::from_int(200);
    triangle.vertices[1].w = 3;
    gpu.draw(triangle);
    CHECK(gpu.vram()(100, 0) == (mask_bit | 100));
    triangle.perspective = true;
    gpu.draw(triangle);
    CHECK(gpu.vram()(100, 0) == (mask_bit | 50));
}

/// The weights of a triangle's corners at a pixel.
std::array<double, 3> weights_at(const FineTriangle& triangle, int x, int y) {
    std::array<double, 3> weights{};
    for (std::size_t i = 0; i < 3; ++i) {
        const FineVertex& a = triangle.vertices[(i + 1) % 3];
        const FineVertex& b = triangle.vertices[(i + 2) % 3];
        weights[i] = 1.0 * (a.x.raw() - x * sixteenths) * (b.y.raw() - y * sixteenths) -
                     1.0 * (b.x.raw() - x * sixteenths) * (a.y.raw() - y * sixteenths);
    }
    const double sum = weights[0] + weights[1] + weights[2];
    return {weights[0] / sum, weights[1] / sum, weights[2] / sum};
}

TEST_CASE("texture coordinates, colours and depths follow the exact planes") {
    constexpr Rect area{0, 0, 96, 96};
    test::Random random(6);
    Gpu gpu = make_gpu_with_numbered_texels(area);
    int checked = 0;
    for (int i = 0; i < 300; ++i) {
        const int reach = std::array{20, 200, 8000}[i % 3];
        FineTriangle triangle = test::random_fine_triangle(random, area, reach);
        triangle = {.vertices = triangle.vertices, .perspective = triangle.perspective, .depth_write = true};
        const bool textured = random.one_in(2);
        gpu.draw(MaskSettings{.set = true});
        gpu.clear(area, {});
        gpu.draw(textured ? showing_texels(triangle) : triangle);
        const ImageView<const std::uint32_t> depths = gpu.depths();
        // Half a step of rounding, and what the truncated gradients add.
        const double tolerance = reach == 20 ? 0.53 : 0.95;
        const int wrong = count_where(gpu.vram().crop(area), [&](int x, int y, Pixel pixel) {
            if (pixel == 0) {
                return false;
            }
            ++checked;
            const std::array weights = weights_at(triangle, x, y);
            double u = 0;
            double divisor = 0;
            double red = 0;
            double depth = 0;
            for (std::size_t k = 0; k < 3; ++k) {
                const FineVertex& vertex = triangle.vertices[k];
                const double weight = weights[k] / (triangle.perspective ? vertex.w : 1);
                u += weight * vertex.u.raw() / 256;
                divisor += weight;
                red += weights[k] * vertex.color.r;
                depth += weights[k] * vertex.depth;
            }
            const double error = textured ? std::abs((pixel & 0xFF) - std::min(u / divisor, 255.0))
                                          : std::abs(test::red_level(pixel) * 8 + 3.5 - red) - 3.5;
            return error > tolerance || std::abs(depths(x, y) - depth) > 0.76;
        });
        REQUIRE(wrong == 0);
    }
    CHECK(checked > 200'000);
}

/// A triangle through a pixel of `area` that is a few sub-pixel units thick.
FineTriangle random_sliver(test::Random& random, const Rect& area) {
    const Point pixel = test::random_point(random, area);
    const Point middle{pixel.x * sixteenths, pixel.y * sixteenths};
    const int reach = std::array{8, 400, 8000, 130'000}[random.between(0, 3)];
    const Point arm = test::random_point(random, {-reach, -reach, reach, reach});
    return fine_between({middle + arm, middle - arm, middle + test::random_point(random, {-3, -3, 4, 4})});
}

TEST_CASE("slivers sample no texel beyond their corners', and their colours never wrap") {
    constexpr Rect area{0, 0, 32, 32};
    test::Random random(7);
    Gpu gpu = make_gpu_with_numbered_texels(area);
    int drawn = 0;
    for (int i = 0; i < 4000; ++i) {
        FineTriangle sliver = random_sliver(random, area);
        sliver.perspective = random.one_in(2);
        Rect texels;
        const Point first{random.between(0, 250), random.between(0, 120)};
        for (FineVertex& vertex : sliver.vertices) {
            // Halves are where a small error would change the texel.
            vertex.u = FineUv::from_raw(first.x * 256 + 128 * random.between(0, 11));
            vertex.v = FineUv::from_raw(first.y * 256 + 128 * random.between(0, 3));
            vertex.w = std::ldexp(1.0F, random.between(-30, 30));
            vertex.color = {static_cast<std::uint8_t>(random.between(0, 1) * 100),
                            static_cast<std::uint8_t>(255 - random.between(0, 1) * 100), 255};
            texels = bounding(
                texels, Rect::at({std::min((vertex.u.raw() + 128) / 256, 255), vertex.v.round()}, {1, 1}));
        }
        gpu.clear(area, {});
        gpu.draw(showing_texels(sliver));
        const int wrong = count_where(gpu.vram().crop(area), [&](int, int, Pixel pixel) {
            drawn += pixel != 0 ? 1 : 0;
            return pixel != 0 && !texels.contains(Point{field<0, 8, int>(pixel), field<8, 7, int>(pixel)});
        });
        REQUIRE(wrong == 0);
        gpu.draw(sliver);
        const int wrapped = count_where(gpu.vram().crop(area), [&](int, int, Pixel pixel) {
            const Rgb8 color = to_rgb(pixel);
            return pixel != 0 && (color.r > 104 || color.g < 152 || color.b != 255);
        });
        REQUIRE(wrapped == 0);
    }
    CHECK(drawn > 2000);
}

TEST_CASE("a w that is no distance gives affine texturing") {
    using Limits = std::numeric_limits<float>;
    test::Random random(8);
    FineTriangle triangle = showing_texels(test::random_fine_triangle(random, {100, 100, 101, 101}, 100));
    triangle = {.vertices = triangle.vertices, .texture = triangle.texture};
    const auto picture = [&] {
        Gpu gpu = make_gpu_with_numbered_texels(test::screen);
        gpu.draw(triangle);
        return test::snapshot(gpu, test::screen);
    };
    const Image<Pixel> affine = picture();
    triangle.perspective = true;
    REQUIRE(picture() != affine);
    for (const float w : {0.0F, -1.0F, Limits::quiet_NaN(), Limits::infinity()}) {
        triangle.vertices[1].w = w;
        CHECK(picture() == affine);
    }
}

}  // namespace
}  // namespace rr::psx
