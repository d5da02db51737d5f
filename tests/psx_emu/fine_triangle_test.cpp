// Which pixels a fine triangle draws, and how it sits among the hardware's primitives.

#include <algorithm>
#include <bit>

#include <doctest/doctest.h>

#include "psx_emu/fine_inputs.hpp"
#include "support/allocations.hpp"
#include "support/errors.hpp"

namespace rr::psx {
namespace {

using test::count_where;
using test::fine_between;
using test::sixteenths;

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
        const int wrong = count_where(gpu.vram().crop(area), [&](int x, int y, Pixel pixel) {
            std::array<std::int64_t, 3> sides{};
            for (std::size_t k = 0; k < 3; ++k) {
                const Point edge = corners[(k + 1) % 3] - corners[k];
                const Point to = Point{x * sixteenths, y * sixteenths} - corners[k];
                sides[k] = std::int64_t{edge.x} * to.y - std::int64_t{edge.y} * to.x;
            }
            const auto [least, most] = std::ranges::minmax(sides);
            return pixel == 0 ? least > 0 || most < 0 : least < 0 && most > 0;
        });
        REQUIRE(wrong == 0);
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
    Gpu gpu = test::make_canvas();
    const std::uint32_t status = gpu.status();
    gpu.start_recording();
    FineTriangle sheet = test::sheet_at(5);
    sheet.blend = Blend::add;
    gpu.draw(sheet);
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
