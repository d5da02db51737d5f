// The depth test, the depth write, and the order in which a tile may draw with them.

#include <doctest/doctest.h>

#include "psx_emu/fine_inputs.hpp"

namespace rr::psx {
namespace {

using test::count_where;
using test::grey;
using test::grey_level;
using test::sheet_at;

TEST_CASE("the depth plane starts at the far end, and clears by rectangles") {
    Gpu gpu = test::make_canvas({.area = {0, 0, 40, 40}, .offset = Point{-3, -3}});
    CHECK(gpu.depths().size() == vram_size);
    gpu.draw(sheet_at(77));
    gpu.clear_depth({-5, 7, 33, 9});
    gpu.clear_depth({9, 9, 3, 3});
    CHECK(count_where(gpu.depths(), [](int x, int y, std::uint32_t depth) {
              const bool drawn = x < 40 && y < 40 && !Rect{0, 7, 33, 9}.contains(Point{x, y});
              return depth != (drawn ? 77 : max_depth);
          }) == 0);
}

TEST_CASE("the depth test and the depth write are separate switches, and a tie passes") {
    Gpu gpu = test::make_canvas();
    const auto draw = [&](std::uint32_t depth, int level, bool tests, bool writes) {
        FineTriangle sheet = sheet_at(depth, grey(level * 8));
        sheet.depth_test = tests;
        sheet.depth_write = writes;
        gpu.draw(sheet);
        return std::pair{gpu.vram()(5, 5), gpu.depths()(5, 5)};
    };
    CHECK(draw(max_depth, 1, true, true) == std::pair{grey_level(1), max_depth});
    CHECK(draw(100, 2, true, true) == std::pair{grey_level(2), 100U});
    CHECK(draw(101, 3, true, true) == std::pair{grey_level(2), 100U});
    CHECK(draw(100, 4, true, true) == std::pair{grey_level(4), 100U});
    CHECK(draw(50, 5, true, false) == std::pair{grey_level(5), 100U});
    CHECK(draw(200, 6, false, true) == std::pair{grey_level(6), 200U});
    CHECK(draw(300, 7, false, false) == std::pair{grey_level(7), 200U});
}

TEST_CASE("crossing triangles show the line where they meet, in either order") {
    FineTriangle slope = sheet_at(0, grey(8));
    slope.vertices[1].depth = 100'000;
    const FineTriangle level = sheet_at(20'500, grey(16));
    for (const bool slope_first : {true, false}) {
        Gpu gpu = test::make_canvas();
        gpu.draw(slope_first ? slope : level);
        gpu.draw(slope_first ? level : slope);
        CHECK(test::snapshot(gpu, {0, 0, 40, 40}) ==
              test::make_image({40, 40}, [](int x, int) { return grey_level(x <= 20 ? 1 : 2); }));
    }
}

TEST_CASE("transparent texels and protected pixels write no depth") {
    for (const Blend blend : {Blend::opaque, Blend::add}) {
        for (const bool checks : {false, true}) {
            Gpu gpu = test::make_canvas();
            gpu.upload(test::spare_page.origin, test::make_image({100, 1}, [](int u, int) { return u % 2; }));
            gpu.upload({}, test::make_image({40, 40}, [](int, int y) { return y % 3 == 0 ? mask_bit : 0; }));
            gpu.draw(MaskSettings{.check = checks});
            FineTriangle sheet = sheet_at(9);
            sheet.vertices[1].u = decltype(FineVertex::u)::from_int(100);
            sheet.texture = test::spare_page;
            sheet.blend = blend;
            gpu.draw(sheet);
            CHECK(count_where(gpu.depths().crop({0, 0, 40, 40}), [&](int x, int y, std::uint32_t depth) {
                      return depth != (x % 2 == 0 || (checks && y % 3 == 0) ? max_depth : 9);
                  }) == 0);
        }
    }
}

TEST_CASE("a triangle that is painted over still writes its depth") {
    Gpu gpu = test::make_canvas();
    gpu.draw(sheet_at(9));
    gpu.clear(test::screen, {});
    gpu.draw(sheet_at(10));
    CHECK(gpu.vram()(5, 5) == 0);
    CHECK(gpu.depths()(5, 5) == 9);
}

struct DepthScene {
    std::optional<Size> target;
    int count;
    int reach;
    bool uses_depth = true;
};

/// Mostly fine triangles, in long runs of opaque ones, among the hardware's primitives and clears.
auto play_depth_scene(const DepthScene& scene, const Execution& execution, bool flushing) {
    test::Random random(scene.count);
    Gpu gpu = test::make_noisy_gpu(execution);
    gpu.set_target(scene.target);
    const Rect area = Rect::at({}, scene.target.value_or(Size{320, 240}));
    gpu.draw(DrawEnvironment{.area = area});
    for (int i = 0; i < scene.count; ++i) {
        FineTriangle triangle = test::random_fine_triangle(random, area, scene.reach);
        triangle.blend = random.one_in(4) ? triangle.blend : Blend::opaque;
        triangle.depth_test = triangle.depth_test && scene.uses_depth;
        triangle.depth_write = triangle.depth_write && scene.uses_depth;
        gpu.draw(triangle);
        if (random.one_in(20)) {
            gpu.draw(test::random_triangle(random, area, scene.reach));
        }
        if (random.one_in(100)) {
            gpu.draw(test::random_environment(random, area));
            gpu.clear_depth(Rect::at(test::random_point(random, area), {50, 50}));
            gpu.clear(Rect::at(test::random_point(random, area), {30, 30}), Rgb8::from_hex(random.bits()));
        }
        if (flushing) {
            gpu.flush();
        }
    }
    return std::pair{Image<Pixel>(gpu.target()), Image<std::uint32_t>(gpu.depths())};
}

TEST_SUITE("threads") {
    TEST_CASE("queueing changes no byte of fine triangles or their depths") {
        for (const DepthScene& scene : {DepthScene{std::nullopt, 1200, 50},
                                        {std::nullopt, 1000, 50, false},
                                        {Size{1101, 77}, 20'000, 6}}) {
            const auto expected = play_depth_scene(scene, {.threads = 1}, true);
            for (const Isa isa : available_isas()) {
                CAPTURE(isa);
                for (const int threads : {1, 3}) {
                    CHECK(play_depth_scene(scene, {.threads = threads, .isa = isa}, false) == expected);
                }
            }
        }
    }
}

}  // namespace
}  // namespace rr::psx
