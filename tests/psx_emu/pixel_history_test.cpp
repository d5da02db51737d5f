// What the GPU says has happened to a watched pixel.

#include <doctest/doctest.h>

#include "psx_emu/fine_inputs.hpp"

namespace rr::psx::history {
namespace {

using test::grey;
using test::sheet_at;
using enum PixelFate;

constexpr Rgba8 shown_grey(int level) {
    return Rgba8::from_rgb(to_rgb(test::grey_level(level)));
}

std::vector<PixelFate> fates_of(Gpu& gpu) {
    std::vector<PixelFate> fates;
    for (const PixelEvent& event : gpu.pixel_history()) {
        fates.push_back(event.fate);
    }
    return fates;
}

TEST_CASE("PlayStation pixel history gives each fate, with its id, colours and depth") {
    for (const std::optional<Size> target : {std::optional<Size>{}, std::optional(Size{2000, 300})}) {
        Gpu gpu = test::make_canvas();
        gpu.set_target(target);
        gpu.draw(Sprite{.size = {20, 20}, .color = grey(8)});
        gpu.watch_pixel(Point{13, 7});
        std::uint32_t id = 0;
        const auto draw = [&](const auto& command) {
            gpu.draw(DrawId{++id});
            gpu.draw(command);
        };
        gpu.clear(test::screen, grey(16));
        gpu.clear_depth(test::screen);
        draw(sheet_at(50, grey(24)));
        draw(sheet_at(60));
        draw(Sprite{.size = {20, 20}, .texture = test::spare_page});
        draw(Triangle{.vertices = {{{{0, 0}}, {{15, 0}}, {{0, 15}}}}});  // Only its bounds hold the pixel.
        gpu.draw(DrawEnvironment{.area = {0, 0, 13, 100}});
        draw(sheet_at(40));
        gpu.draw(DrawEnvironment{.area = {200, 200, 210, 210}, .offset = Point{}});
        draw(Sprite{.size = {20, 20}});
        gpu.draw(DrawEnvironment{.dither = false, .mask = {.set = true, .check = true}});
        draw(Line{.vertices = {{{{0, 7}, grey(8)}, {{50, 7}, grey(8)}}}, .blend = Blend::add});
        draw(test::quad_over(test::screen));

        CHECK(gpu.pixel_history() ==
              std::vector<PixelEvent>{{0, written, shown_grey(1), shown_grey(2)},
                                      {1, written, shown_grey(2), shown_grey(3), 50},
                                      {2, depth_test, shown_grey(3), shown_grey(3), 60},
                                      {3, transparent_texel, shown_grey(3), shown_grey(3)},
                                      {5, scissored, shown_grey(3), shown_grey(3), 40},
                                      {6, scissored, shown_grey(3), shown_grey(3)},
                                      {7, written, shown_grey(3), shown_grey(4)},
                                      {8, PixelFate::mask_bit, shown_grey(4), shown_grey(4)}});
    }
}

TEST_CASE("fills, copies and uploads are in a pixel's history once, even when they wrap or come in pieces") {
    Gpu gpu = test::make_canvas();
    gpu.watch_pixel(Point{1, 0});
    gpu.draw(Fill{.area = {0, 0, 16, 16}, .color = grey(8)});
    // 4x2 pixels over the corner of VRAM. The watched one is last.
    for (const std::uint32_t word : {0xA0000000U, test::xy(1022, 511), test::xy(4, 2), 0U, 0U, 0U}) {
        gpu.write_gp0(word);
    }
    CHECK(gpu.pixel_history().size() == 1);
    gpu.write_gp0(test::xy(0, psx::mask_bit | test::grey_level(2)));
    gpu.draw(Copy{.source = {8, 8, 9, 9}, .destination = {0, 0}});
    gpu.draw(MaskSettings{.check = true});
    gpu.draw(Copy{.source = {8, 8, 10, 10}, .destination = {0, 0}});
    gpu.draw(MaskSettings{});
    gpu.draw(Copy{.source = {8, 8, 10, 10}, .destination = {0, 0}});
    CHECK(gpu.pixel_history() ==
          std::vector<PixelEvent>{{0, written, shown_grey(0), shown_grey(1)},
                                  {0, written, shown_grey(1), shown_grey(2)},
                                  {0, PixelFate::mask_bit, shown_grey(2), shown_grey(2)},
                                  {0, written, shown_grey(2), shown_grey(1)}});

    gpu.set_target(Size{8, 8});
    gpu.watch_pixel(Point{1, 0});
    gpu.upload({}, Image<Pixel>({4, 4}));
    gpu.draw(Fill{.area = {0, 0, 16, 16}});
    CHECK(gpu.pixel_history().empty());
}

TEST_CASE("no pixel, or one outside the target, has no history") {
    Gpu gpu = test::make_canvas();
    for (const std::optional<Point> pixel : {std::optional<Point>{}, std::optional(Point{-1, -1})}) {
        gpu.watch_pixel(pixel);
        gpu.draw(Sprite{.position = {-5, -5}, .size = {20, 20}});
        gpu.upload({}, Image<Pixel>(vram_size));
        CHECK(gpu.pixel_history().empty());
    }
}

TEST_CASE("a row that interlaced drawing skips counts as scissored") {
    Gpu gpu = test::make_canvas();
    gpu.set_display({.size = {320, 480}});
    gpu.write_gp0(0xE1000000);
    gpu.watch_pixel(Point{3, 3});
    gpu.draw(Sprite{.size = {8, 8}});
    CHECK(gpu.vram()(3, 3) != 0);
    gpu.vsync();
    gpu.draw(Sprite{.size = {8, 8}});
    CHECK(fates_of(gpu) == std::vector{written, scissored});
}

TEST_CASE("a primitive that samples itself is judged by the texel that it really gets") {
    Gpu gpu = test::make_canvas();
    gpu.upload({}, Image<Pixel>({1, 1}, test::grey_level(5)));
    gpu.watch_pixel(Point{20, 0});
    // Each pixel takes the one to its left, which was transparent until just before.
    gpu.draw(Sprite{.position = {1, 0}, .size = {30, 1}, .texture = TexturePage{}});
    CHECK(gpu.pixel_history() == std::vector<PixelEvent>{{0, written, shown_grey(0), shown_grey(5)}});
}

/// Each event starts from the last one's colour, only writes change it, and it ends at the pixel's.
void check_history_is_whole(Gpu& gpu, Point pixel, Pixel first) {
    Rgb8 color = to_rgb(first);
    const std::vector<PixelEvent> history = gpu.pixel_history();
    CHECK(history.size() > 10);
    for (const PixelEvent& event : history) {
        REQUIRE(event.before.rgb() == color);
        REQUIRE((event.fate == written || event.after == event.before));
        color = event.after.rgb();
    }
    CHECK(color == to_rgb(gpu.vram()(pixel.x, pixel.y)));
}

TEST_CASE("watching a pixel changes none, and misses no change, in any traffic") {
    constexpr Rect area{100, 230, 170, 290};
    const test::Layout tangled{
        .canvas = area, .textures = area, .palettes = area, .primitive_size = 40, .disturbance = 8};
    const test::Frame frame = test::random_stream(21, tangled, 1, 800).front();
    const auto play = [&](Gpu& gpu) {
        test::send_whole(gpu, frame);
        test::Random random(22);
        gpu.draw(DrawEnvironment{.area = area, .offset = Point{}});
        for (int i = 0; i < 200; ++i) {
            gpu.draw(test::random_fine_triangle(random, area, i % 20 == 0 ? 8000 : 40, 64));
        }
        return std::pair{test::snapshot(gpu), Image<std::uint32_t>(gpu.depths())};
    };
    Gpu unwatched = test::make_noisy_gpu();
    const auto expected = play(unwatched);
    test::Random random(23);
    for (const Isa isa : available_isas()) {
        for (int i = 0; i < 3; ++i) {
            const Point pixel = test::random_point(random, {115, 245, 155, 275});
            Gpu gpu = test::make_noisy_gpu({.threads = 1, .isa = isa});
            const Pixel first = gpu.vram()(pixel.x, pixel.y);
            gpu.watch_pixel(pixel);
            CHECK(play(gpu) == expected);
            check_history_is_whole(gpu, pixel, first);
        }
    }
}

}  // namespace
}  // namespace rr::psx::history
