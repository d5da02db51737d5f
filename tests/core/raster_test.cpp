// Triangle setup and coverage on every instruction set, against edge functions in 64-bit integers.

#include <doctest/doctest.h>

#include "core/raster_kernels.hpp"
#include "support/random.hpp"

namespace rr::raster {
namespace {

using test::Random;
using test::Square;
using Corners = std::array<Point, 3>;

/// Positive if `p` is on the right of the way from `a` to `b`, as seen on screen.
std::int64_t side_of(Point a, Point b, Point p) {
    return std::int64_t{b.x - a.x} * (p.y - a.y) - std::int64_t{b.y - a.y} * (p.x - a.x);
}

/// The top-left rule: a sample on an edge counts if that edge is a left one, or a level top one.
bool holds_sample(Corners corners, Point sample) {
    if (side_of(corners[0], corners[1], corners[2]) < 0) {
        std::swap(corners[1], corners[2]);
    }
    for (std::size_t i = 0; i < 3; ++i) {
        const Point a = corners[i];
        const Point b = corners[(i + 1) % 3];
        const bool top_or_left = b.y < a.y || (b.y == a.y && b.x > a.x);
        if (side_of(a, b, sample) < (top_or_left ? 0 : 1)) {
            return false;
        }
    }
    return true;
}

Square square_where(Point origin, const auto& holds) {
    Square square{};
    for (int y = 0; y < strip_width; ++y) {
        for (int x = 0; x < strip_width; ++x) {
            square[y] |= holds(origin + Point{x, y}) ? 1U << x : 0;
        }
    }
    return square;
}

/// Often at or next to the limits of the extent, or on a coarse lattice: those give the longest edges,
/// slivers, level edges, ties and triangles with no area.
Corners random_corners(Random& random, int extent) {
    const int lattice = random.one_in(3) ? std::max(extent / 4, 1) : 1;
    const auto coordinate = [&] {
        if (random.one_in(3)) {
            return random.one_in(2) ? random.between(0, 2) : extent - random.between(0, 2);
        }
        return random.between(0, extent / lattice) * lattice;
    };
    const Point origin{random.between(-16'000, 16'000), random.between(-16'000, 16'000)};
    Corners corners;
    for (Point& corner : corners) {
        corner = origin + Point{coordinate(), coordinate()};
    }
    return corners;
}

/// A square over a point of an edge, where rounding decides, or of the bounding box.
Point random_square(Random& random, const Corners& corners, SampleGrid grid) {
    const int edge = random.between(0, 2);
    const Point from = corners[edge];
    const Point way = corners[(edge + 1) % 3] - from;
    const int along_x = random.between(0, 1024);
    const int along_y = random.one_in(4) ? random.between(0, 1024) : along_x;
    const Point point = from + Point{way.x * along_x / 1024, way.y * along_y / 1024};
    return {(point.x >> grid.subpixel_bits) - random.between(0, strip_width - 1),
            (point.y >> grid.subpixel_bits) - random.between(0, strip_width - 1)};
}

bool has_exact_area(const test::RasterTriangle& triangle) {
    const std::int64_t area = side_of(triangle.corners[0], triangle.corners[1], triangle.corners[2]);
    return triangle.double_area == area && triangle.counterclockwise == (area < 0) &&
           triangle.degenerate == (area == 0);
}

bool has_exact_coverage(const test::RasterKernels& kernels, const test::RasterTriangle& triangle,
                        SampleGrid grid, Point origin) {
    const Square expected = square_where(origin, [&](Point pixel) {
        return holds_sample(triangle.corners, {(pixel.x << grid.subpixel_bits) + grid.sample_offset,
                                               (pixel.y << grid.subpixel_bits) + grid.sample_offset});
    });
    Square actual;
    const bool misses = kernels.cover_edges(triangle.edges, origin, actual);
    return actual == expected && (!misses || expected == Square{});
}

void check_triangles(SampleGrid grid, int extent) {
    CAPTURE(extent);
    Random random(extent);
    for (const Isa isa : available_isas()) {
        CAPTURE(isa);
        const test::RasterKernels kernels = test::raster_kernels(isa);
        int wrong_areas = 0;
        int wrong_squares = 0;
        for (int round = 0; round < 100; ++round) {
            test::RasterTriangles triangles;
            for (test::RasterTriangle& triangle : triangles) {
                triangle.corners = random_corners(random, extent);
            }
            (grid.subpixel_bits == 0 ? kernels.set_up_on_pixels : kernels.set_up_on_fine_grid)(triangles);
            for (const test::RasterTriangle& triangle : triangles) {
                const Point origin = random_square(random, triangle.corners, grid);
                wrong_areas += has_exact_area(triangle) ? 0 : 1;
                wrong_squares += has_exact_coverage(kernels, triangle, grid, origin) ? 0 : 1;
            }
        }
        CHECK(wrong_areas == 0);
        CHECK(wrong_squares == 0);
    }
}

TEST_CASE("triangles on whole pixels have their exact area and coverage, up to the largest") {
    for (const int extent : {4, 40, 1023, max_pixel_extent}) {
        check_triangles({}, extent);
    }
}

TEST_CASE("triangles on a sub-pixel grid have their exact area and coverage, up to the largest") {
    for (const int extent : {20, 640, 20'000, max_extent}) {
        check_triangles(test::fine_grid, extent);
    }
}

TEST_CASE("the longest edges are exact at pixels that are one unit inside or outside them") {
    Random random(1);
    for (const Isa isa : available_isas()) {
        const test::RasterKernels kernels = test::raster_kernels(isa);
        int wrong = 0;
        for (int round = 0; round < 4000; ++round) {
            const auto steep = [&] {
                return (max_extent - random.between(0, 9999)) * (random.one_in(2) ? 1 : -1);
            };
            const Point step{steep(), steep()};
            const Point close{random.between(0, strip_width - 1), random.between(0, strip_width - 1)};
            const int offset = random.between(-1, 0) - step.x * close.x - step.y * close.y;
            Square actual;
            kernels.cover_edges({{step.x}, {step.y}, {offset}}, {}, actual);
            const auto inside = [&](Point p) { return step.x * p.x + step.y * p.y + offset >= 0; };
            wrong += actual == square_where({}, inside) ? 0 : 1;
        }
        CHECK_MESSAGE(wrong == 0, "instruction set ", isa);
    }
}

TEST_CASE("a rectangle covers its own pixels of any square that it touches") {
    Random random(1);
    for (const Isa isa : available_isas()) {
        for (int round = 0; round < 300; ++round) {
            const Point origin{random.between(-100, 1000), random.between(-100, 1000)};
            const Point shared = origin + Point{random.between(0, 31), random.between(0, 31)};
            const Rect rect{shared.x - random.between(0, 40), shared.y - random.between(0, 40),
                            shared.x + random.between(1, 40), shared.y + random.between(1, 40)};
            Square actual;
            test::raster_kernels(isa).cover_rect(rect, origin, actual);
            CHECK(actual == square_where(origin, [&](Point pixel) { return rect.contains(pixel); }));
        }
    }
}

}  // namespace
}  // namespace rr::raster
