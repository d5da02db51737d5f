// Drawing outside VRAM, and clearing either target.

#include <algorithm>
#include <utility>

#include <doctest/doctest.h>

#include "psx_emu/fine_inputs.hpp"
#include "support/errors.hpp"

namespace rr::psx {
namespace {

using test::count_where;
using test::grey;
using test::grey_level;

/// Every kind of primitive, in a drawing area of 300x200 at `origin`. Textures change on the way.
void draw_every_kind(Gpu& gpu, Point origin) {
    constexpr Rect local{0, 0, 300, 200};
    test::Random random(11);
    gpu.clear(local.moved(origin), grey(40));
    for (int i = 0; i < 300; ++i) {
        gpu.draw(test::random_environment(random, local.moved(origin)));
        const Triangle triangle = test::random_triangle(random, local, 40);
        const auto& [first, second, third] = triangle.vertices;
        gpu.draw(triangle);
        gpu.draw(Line{.vertices = {first, second}, .blend = triangle.blend});
        gpu.draw(Sprite{.position = third.position,
                        .size = {21, 13},
                        .texture = triangle.texture,
                        .uv = third.uv,
                        .flip_x = random.one_in(3)});
        gpu.draw(test::random_fine_triangle(random, local, 30));
        if (random.one_in(20)) {
            const Point place = test::random_point(random, {512, 0, 800, 400});
            gpu.upload(place, Image<Pixel>({90, 90}, random.bits<Pixel>()));
            gpu.draw(Fill{.area = Rect::at({place.x & -16, 400 - place.y}, {64, 64}), .color = first.color});
            gpu.draw(Copy{.source = {600, 100, 700, 200}, .destination = {place.x, 300}});
        }
    }
}

TEST_CASE("a separate target gets the pixels that VRAM would, anywhere in it") {
    constexpr Size picture{300, 200};
    Gpu in_vram = test::make_noisy_gpu();
    const Image<Pixel> before = test::snapshot(in_vram, Rect::at({}, picture));
    draw_every_kind(in_vram, {});
    const Image<Pixel> expected = test::snapshot(in_vram, Rect::at({}, picture));
    in_vram.draw(MaskSettings{});
    in_vram.upload({}, before);

    // Whole tiles apart, as dither and the rounding within a tile go by position.
    for (const auto& [size, origin] : {std::pair<Size, Point>{picture, {}},
                                       {{1501, 701}, {608, 32}},
                                       {{4096, 233}, {3776, 32}},
                                       {{333, 4096}, {32, 3872}}}) {
        Gpu gpu = test::make_noisy_gpu({.threads = 2});
        gpu.set_target(size);
        draw_every_kind(gpu, origin);
        const Rect area = Rect::at(origin, picture);
        CHECK(Image<Pixel>(gpu.target().crop(area)) == expected);
        CHECK(count_where(gpu.target(), [&](int x, int y, Pixel pixel) {
                  return pixel != 0 && !area.contains(Point{x, y});
              }) == 0);
        CHECK(test::snapshot(gpu) == test::snapshot(in_vram));
    }
}

TEST_CASE("scan-out gives all of a separate target, of any size") {
    Gpu gpu({.threads = 2});
    for (const Size size : {Size{1, 1}, {33, 31}, {4095, 3}, max_target_size}) {
        gpu.set_target(size);
        gpu.clear({-9, -9, 9999, 9999}, {255, 0, 0});
        const Point last{size.width - 1, size.height - 1};
        gpu.draw(DrawEnvironment{.area = Rect::at({}, size), .offset = last});
        gpu.draw(Sprite{.size = {5, 5}, .color = {0, 255, 0}});
        const Image<Rgba8> picture = gpu.scan_out();
        REQUIRE(picture.size() == size);
        CHECK(picture(last.x, last.y) == Rgba8{0, 255, 0});
        CHECK(std::cmp_equal(std::ranges::count(picture.pixels(), Rgba8{255, 0, 0}), size.area() - 1));
    }
    Image<Rgba8> small({64, 64});
    CHECK_THROWS_AS(gpu.scan_out(PixelBuffer::of(small)), Error);
}

TEST_CASE("each target keeps its own pixels, depths and drawing area") {
    constexpr Size size{50, 40};
    Gpu gpu = test::make_canvas({.area = {10, 10, 20, 20}, .dither = false});
    gpu.draw(test::sheet_at(1, grey(8)));
    gpu.set_target(size);
    gpu.draw(test::sheet_at(2, grey(16)));
    gpu.set_target(std::nullopt);
    CHECK(gpu.target().size() == vram_size);
    CHECK(gpu.scan_out().size() == gpu.display().size);
    CHECK(gpu.depths()(10, 10) == 1);
    gpu.draw(Sprite{.position = {5, 5}, .size = {50, 50}, .color = grey(24)});
    CHECK(gpu.vram()(14, 14) == grey_level(1));
    CHECK(gpu.vram()(19, 19) == grey_level(3));
    CHECK(gpu.vram()(20, 20) == 0);

    gpu.set_target(size);
    CHECK(Image<Pixel>(gpu.target()) == Image<Pixel>(size, grey_level(2)));
    CHECK(Image<std::uint32_t>(gpu.depths()) == Image<std::uint32_t>(size, 2));
    gpu.set_target(Size{7, 7});
    CHECK(Image<Pixel>(gpu.target()) == Image<Pixel>({7, 7}));
    CHECK(Image<std::uint32_t>(gpu.depths()) == Image<std::uint32_t>({7, 7}, max_depth));
}

TEST_CASE("a target or drawing area that does not fit is refused") {
    Gpu gpu({.threads = 1});
    for (const Size size : {Size{0, 1}, {1, -1}, {4097, 1}, {1, 4097}}) {
        CHECK_REFUSED(gpu.set_target(size), "1x1 to 4096x4096");
    }
    gpu.set_target(Size{2000, 100});
    CHECK_REFUSED(gpu.draw(DrawEnvironment{}), "2000x100");
    CHECK_REFUSED(gpu.draw(DrawEnvironment{.area = {0, 0, 9, 9}, .offset = Point{0, 4097}}), "offset");
    gpu.set_target(std::nullopt);
    CHECK_REFUSED(gpu.draw(DrawEnvironment{.area = {0, 0, 2000, 100}}), "VRAM");
}

void check_replay_matches(Gpu& gpu) {
    const Recording recording = gpu.stop_recording();
    Gpu other({.threads = 1});
    Player player(recording, other);
    player.play_setup();
    player.play_frame();
    CHECK(test::snapshot(other) == test::snapshot(gpu));
    CHECK(other.status() == gpu.status());
}

TEST_CASE("clear fills exactly its rectangle of VRAM, whatever the settings, and is recorded") {
    constexpr Rgb8 color{203, 101, 7};
    for (const Rect& area : {Rect{3, 5, 77, 10}, test::all_of_vram, {-4, 500, 2000, 600}, {9, 9, 2, 20}}) {
        Gpu gpu = test::make_noisy_gpu();
        const Image<Pixel> before = test::snapshot(gpu);
        gpu.draw(DrawEnvironment{.area = {100, 100, 101, 101}, .mask = {.set = true, .check = true}});
        const std::uint32_t status = gpu.status();
        gpu.start_recording();
        gpu.clear(area, color);
        CHECK(count_where(gpu.vram(), [&](int x, int y, Pixel pixel) {
                  return pixel != (area.contains(Point{x, y}) ? to_pixel(color) : before(x, y));
              }) == 0);
        CHECK(gpu.status() == status);
        check_replay_matches(gpu);
    }
}

TEST_CASE("a recording leaves out what is drawn in a separate target") {
    Gpu gpu = test::make_noisy_gpu();
    gpu.start_recording();
    gpu.set_target(Size{640, 480});
    draw_every_kind(gpu, {});
    gpu.draw(Triangle{.texture = test::spare_page});
    gpu.set_target(std::nullopt);
    gpu.draw(Sprite{.size = {40, 40}, .texture = test::spare_page});
    check_replay_matches(gpu);
}

}  // namespace
}  // namespace rr::psx
