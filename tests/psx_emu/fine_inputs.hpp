#pragma once

// Seeded triangles, for the tests of what goes beyond the hardware.

#include <retroraster/psx/gpu.hpp>

#include "support/psx_canvas.hpp"
#include "support/psx_streams.hpp"

namespace rr::test {

inline constexpr Rect all_of_vram = Rect::at({}, psx::vram_size);
/// Sub-pixel units to a pixel.
inline constexpr int sixteenths = 16;

inline Point random_point(Random& random, const Rect& area) {
    return {random.between(area.left, area.right - 1), random.between(area.top, area.bottom - 1)};
}

/// Any material, with corners within `reach` of a point in `area`. Its page lies from column `first_column`
/// on.
inline psx::Triangle random_triangle(Random& random, const Rect& area, int reach, int first_column = 512) {
    psx::Triangle triangle{.shading = static_cast<psx::Shading>(random.between(0, 2))};
    const Point centre = random_point(random, area);
    for (psx::Vertex& vertex : triangle.vertices) {
        vertex = {centre + random_point(random, {-reach, -reach, reach, reach}),
                  Rgb8::from_hex(random.bits()),
                  {random.bits<std::uint8_t>(), random.bits<std::uint8_t>()}};
    }
    if (random.one_in(3)) {
        triangle.blend = static_cast<psx::Blend>(random.between(0, 3));
    }
    if (!random.one_in(3)) {
        triangle.texture = {.origin = {first_column + 64 * random.between(0, 3), 256 * random.between(0, 1)},
                            .depth = static_cast<psx::TextureDepth>(random.between(0, 2)),
                            .clut = {512 + 16 * random.between(0, 8), random.between(500, 511)}};
    }
    return triangle;
}

/// Any dither, window and mask settings.
inline psx::DrawEnvironment random_environment(Random& random, const Rect& area) {
    return {.area = area,
            .dither = random.one_in(2),
            .window = random.one_in(3) ? psx::TextureWindow{{32, 64}, {32, 16}} : psx::TextureWindow{},
            .mask = {.set = random.one_in(4), .check = random.one_in(4)}};
}

inline psx::FineTriangle as_fine(const psx::Triangle& triangle) {
    using Coordinate = decltype(psx::FineVertex::u);
    psx::FineTriangle fine{.texture = triangle.texture, .shading = triangle.shading, .blend = triangle.blend};
    for (std::size_t i = 0; i < 3; ++i) {
        const psx::Vertex& vertex = triangle.vertices[i];
        fine.vertices[i] = {Fixed<4>::from_int(vertex.position.x), Fixed<4>::from_int(vertex.position.y),
                            vertex.color, Coordinate::from_int(vertex.uv.u),
                            Coordinate::from_int(vertex.uv.v)};
    }
    return fine;
}

/// With fractions, distances and depth settings. Its depths come from a few, so that there are ties.
inline psx::FineTriangle random_fine_triangle(Random& random, const Rect& area, int reach,
                                              int first_column = 512) {
    psx::FineTriangle fine = as_fine(random_triangle(random, area, reach, first_column));
    const bool level = random.one_in(2);
    const std::uint32_t shared_depth = random.between(0, 3) << 22;
    for (psx::FineVertex& vertex : fine.vertices) {
        vertex.x += Fixed<4>::from_raw(random.between(0, 15));
        vertex.y += Fixed<4>::from_raw(random.between(0, 15));
        vertex.u += decltype(vertex.u)::from_raw(random.between(0, 255));
        vertex.v += decltype(vertex.v)::from_raw(random.between(0, 255));
        vertex.depth = level ? shared_depth : random.bits() & psx::max_depth;
        vertex.w = static_cast<float>(random.between(1, 1000));
    }
    fine.perspective = random.one_in(2);
    fine.depth_test = !random.one_in(10);
    fine.depth_write = !random.one_in(10);
    return fine;
}

/// From positions in sub-pixel units.
inline psx::FineTriangle fine_between(const std::array<Point, 3>& corners, Rgb8 color = psx::neutral) {
    psx::FineTriangle fine;
    for (std::size_t i = 0; i < 3; ++i) {
        fine.vertices[i] = {Fixed<4>::from_raw(corners[i].x), Fixed<4>::from_raw(corners[i].y), color};
    }
    return fine;
}

/// Over the top left corner of the target, testing and writing one depth.
inline psx::FineTriangle sheet_at(std::uint32_t depth, Rgb8 color = psx::neutral) {
    psx::FineTriangle sheet = fine_between({{{0, 0}, {100 * sixteenths, 0}, {0, 100 * sixteenths}}}, color);
    for (psx::FineVertex& vertex : sheet.vertices) {
        vertex.depth = depth;
    }
    sheet.depth_test = sheet.depth_write = true;
    return sheet;
}

/// How many pixels of an image `holds(x, y, value)` is true of.
template <typename Value>
int count_where(ImageView<const Value> image, const auto& holds) {
    int count = 0;
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            count += holds(x, y, image(x, y)) ? 1 : 0;
        }
    }
    return count;
}

}  // namespace rr::test
