// Sub-pixel vertices, fractional texture coordinates and perspective.

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include <doctest/doctest.h>

#include "psx_emu/fine_inputs.hpp"
#include "support/allocations.hpp"
#include "support/errors.hpp"

namespace rr::psx {
namespace {

using test::count_where;
using test::fine_between;
using test::sixteenths;

using FineUv = decltype(FineVertex::u);

/// Draws the same triangles as the hardware's and as fine ones.
void check_fine_equals_hardware(std::uint32_t seed, const Rect& area, int reach, int first_column,
                                int count) {
    for (const Isa isa : available_isas()) {
        CAPTURE(isa);
        test::Random random(seed);
        Gpu hardware = test::make_noisy_gpu();
        Gpu fine = test::make_noisy_gpu({.threads = 1, .isa = isa});
        for (int i = 0; i < count; ++i) {
            DrawEnvironment environment = test::random_environment(random, area);
            environment.offset = test::random_point(random, {-20, -20, 20, 20});
            const Triangle triangle = test::random_triangle(random, area, reach, first_column);
            hardware.draw(environment);
            hardware.draw(triangle);

            FineTriangle same = test::as_fine(triangle);
            same.perspective = random.one_in(2);
            same.depth_test = same.depth_write = i >= count / 2;
            for (FineVertex& vertex : same.vertices) {
                vertex.w = 7;
                vertex.depth = random.bits() & max_depth;
            }
            fine.clear_depth(area);
            fine.draw(environment);
            fine.draw(same);
            if (i % (count / 10) == 0 || i == count - 1) {
                REQUIRE(test::snapshot(fine, area) == test::snapshot(hardware, area));
            }
        }
    }
}

TEST_CASE("a fine triangle with whole coordinates draws the hardware's bytes") {
    check_fine_equals_hardware(1, {3, 5, 300, 230}, 30, 512, 1500);
    check_fine_equals_hardware(2, {0, 0, 500, 480}, 255, 512, 60);
    check_fine_equals_hardware(3, {0, 0, 40, 40}, 3, 512, 2000);
}

TEST_CASE("a fine triangle that samples its own pixels draws the hardware's bytes") {
    check_fine_equals_hardware(4, {0, 0, 200, 200}, 30, 0, 200);
}

TEST_CASE("a jittered sub-pixel mesh covers each pixel once") {
    // The outer cells reach to the ends of the range, some further than the rasterizer's 32-bit edges do.
    constexpr std::array lines{-8190, -9, 20, 21, 22, 47, 90, 91, 150, 8190};
    constexpr Rect area{0, 0, 200, 200};
    for (const Isa isa : available_isas()) {
        for (std::uint32_t seed = 0; seed < 12; ++seed) {
            test::Random random(seed);
            const std::size_t side = seed % 2 == 0 ? lines.size() : 3;
            const auto line = [&](std::size_t i) {
                return (side == 3 ? std::array{-8190, 100, 8190}[i] : lines[i]) * sixteenths;
            };
            const auto grid = test::make_image<Point>({10, 10}, [&](std::size_t x, std::size_t y) {
                return Point{line(x % side), line(y % side)} + test::random_point(random, {0, 0, 4, 4}) +
                       Point{static_cast<int>(seed), 0};
            });
            Gpu gpu({.threads = 1, .isa = isa});
            gpu.draw(DrawEnvironment{.area = area, .dither = false});
            for (int cell = 0, across = static_cast<int>(side) - 1; cell < across * across; ++cell) {
                const Point at{cell % across, cell / across};
                for (const Point corner : {grid(at.x + 1, at.y), grid(at.x, at.y + 1)}) {
                    FineTriangle half =
                        fine_between({grid(at.x, at.y), corner, grid(at.x + 1, at.y + 1)}, test::grey(8));
                    half.blend = Blend::add;
                    gpu.draw(half);
                }
            }
            CHECK(test::snapshot(gpu, area) == Image<Pixel>(area.size(), test::grey_level(1)));
        }
    }
}

TEST_CASE("a fine triangle covers the pixels whose samples are inside it, at any size") {
    constexpr Rect area{0, 0, 64, 64};
    test::Random random(5);
    Gpu gpu = test::make_canvas({.area = area});
    for (int i = 0; i < 400; ++i) {
        // One edge passes through the area.
        const int reach = std::array{5, 300, 4000, 8100}[i % 4] * sixteenths;
        const Point middle = test::random_point(random, {0, 0, 64 * sixteenths, 64 * sixteenths});
        const Point arm = test::random_point(random, {-reach, -reach, reach, reach});
        const std::array corners{middle + arm, middle - arm,
                                 middle + test::random_point(random, {-reach, -reach, reach, reach})};
        gpu.clear(area, {});
        gpu.draw(fine_between(corners));
        REQUIRE(count_where(gpu.vram().crop(area), [&](int x, int y, Pixel pixel) {
                    std::array<std::int64_t, 3> sides{};
                    for (std::size_t k = 0; k < 3; ++k) {
                        const Point edge = corners[(k + 1) % 3] - corners[k];
                        const Point to = Point{x * sixteenths, y * sixteenths} - corners[k];
                        sides[k] = std::int64_t{edge.x} * to.y - std::int64_t{edge.y} * to.x;
                    }
                    const auto [least, most] = std::ranges::minmax(sides);
                    return pixel == 0 ? least > 0 || most < 0 : least < 0 && most > 0;
                }) == 0);
    }
}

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
        REQUIRE(count_where(gpu.vram().crop(area), [&](int x, int y, Pixel pixel) {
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
                }) == 0);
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
        REQUIRE(count_where(gpu.vram().crop(area), [&](int, int, Pixel pixel) {
                    drawn += pixel != 0 ? 1 : 0;
                    return pixel != 0 &&
                           !texels.contains(Point{field<0, 8, int>(pixel), field<8, 7, int>(pixel)});
                }) == 0);
        gpu.draw(sliver);
        REQUIRE(count_where(gpu.vram().crop(area), [&](int, int, Pixel pixel) {
                    const Rgb8 color = to_rgb(pixel);
                    return pixel != 0 && (color.r > 104 || color.g < 152 || color.b != 255);
                }) == 0);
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

TEST_CASE(
    "a fine triangle with any values stays in the drawing area, and is the same on every instruction set") {
    constexpr Rect area{10, 10, 70, 50};
    const auto play = [&](Isa isa) {
        test::Random random(9);
        Gpu gpu = test::make_noisy_gpu({.threads = 1, .isa = isa});
        std::vector<Image<Pixel>> pictures;
        for (int i = 0; i < 1500; ++i) {
            FineTriangle triangle = test::random_fine_triangle(random, area, 40);
            for (FineVertex& vertex : triangle.vertices) {
                const std::array extremes{vertex.x.raw(), vertex.y.raw(), -131072,
                                          131071,         131072,         random.bits<int>()};
                vertex.x = Fixed<4>::from_raw(extremes[random.between(0, 5)]);
                vertex.y = Fixed<4>::from_raw(extremes[random.between(0, 3)]);
                vertex.w = std::bit_cast<float>(random.bits() >> random.between(0, 2));
                vertex.depth = random.bits() >> random.between(0, 12);
            }
            gpu.draw(DrawEnvironment{.area = area,
                                     .offset = test::random_point(random, {-1024, -1024, 1024, 1024})});
            gpu.draw(triangle);
            if (i % 10 == 0) {
                pictures.push_back(test::snapshot(gpu, area));
                gpu.clear_depth(area);
            }
        }
        CHECK(count_where(gpu.depths(), [&](int x, int y, std::uint32_t depth) {
                  return area.contains(Point{x, y}) ? depth > max_depth : depth != max_depth;
              }) == 0);
        gpu.clear(area, {});
        pictures.push_back(test::snapshot(gpu));
        return pictures;
    };
    const auto expected = play(Isa::portable);
    Gpu untouched = test::make_noisy_gpu();
    untouched.clear(area, {});
    CHECK(expected.back() == test::snapshot(untouched));
    for (const Isa isa : available_isas()) {
        CHECK(play(isa) == expected);
    }
}

TEST_CASE("fine triangles and ids take their turn in an ordering table, which stops allocating") {
    Gpu gpu = test::make_canvas();
    OrderingTable table(8);
    const auto frame = [&] {
        table.clear();
        table.add(2, test::sheet_at(0, test::grey(16)));
        table.add(5, test::sheet_at(0, test::grey(8)));
        table.add(5, DrawId{1});
        table.add(4, Sprite{.size = {8, 8}, .color = test::grey(24)});
        table.add(3, DrawId{2});
        gpu.clear_depth(test::screen);
        gpu.draw(table);
        gpu.flush();
    };
    frame();
    CHECK(test::allocations_in(frame) == 0);
    CHECK(table.size() == 5);
    int packets = 0;
    table.for_each([&](ModeBits, auto) { ++packets; });
    CHECK(packets == 1);

    gpu.watch_pixel(Point{1, 1});
    frame();
    std::vector<int> seen;
    for (const PixelEvent& event : gpu.pixel_history()) {
        seen.insert(seen.end(), {static_cast<int>(event.draw_id), event.after.r});
    }
    CHECK(seen == std::vector{1, 8, 1, 24, 2, 16});
}

TEST_CASE("fine triangles are not recorded, change no register, and are checked like the hardware's") {
    Gpu gpu = make_gpu_with_numbered_texels(test::screen);
    const std::uint32_t status = gpu.status();
    gpu.start_recording();
    gpu.draw(showing_texels(test::sheet_at(5)));
    CHECK(gpu.status() == status);
    CHECK(gpu.vram()(1, 1) != 0);
    const Recording recording = gpu.stop_recording();
    Gpu other({.threads = 1});
    Player player(recording, other);
    player.play_setup();
    player.play_frame();
    CHECK(other.vram()(1, 1) == 0);

    CHECK_REFUSED(gpu.draw(FineTriangle{.texture = TexturePage{.origin = {1, 0}}}), "TexturePage::origin");
    gpu.write_gp0(0x20000000);
    CHECK_REFUSED(gpu.draw(FineTriangle{}), "incomplete");
}

}  // namespace
}  // namespace rr::psx
