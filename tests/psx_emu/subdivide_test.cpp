#include <retroraster/psx/subdivide.hpp>

#include <algorithm>
#include <set>
#include <utility>
#include <vector>

#include <doctest/doctest.h>

#include "support/errors.hpp"
#include "support/random.hpp"

namespace rr::psx {
namespace {

using namespace rr::test;

ModelVertex random_vertex(Random& random) {
    const auto byte = [&] { return random.bits<std::uint8_t>(); };
    const auto coordinate = [&] { return random.bits<std::int16_t>(); };
    return {{coordinate(), coordinate(), coordinate()}, {byte(), byte(), byte()}, {byte(), byte()}};
}

template <typename Shape>
std::vector<Shape> pieces_of(const Shape& polygon, int level) {
    std::vector<Shape> pieces;
    subdivide(polygon, level, [&](const Shape& piece) { pieces.push_back(piece); });
    return pieces;
}

/// How many different vertices of `first` are also vertices of `second`.
std::size_t shared_vertices(const auto& first, const auto& second) {
    const auto vertices_of = [](const auto& pieces) {
        std::set<std::array<int, 8>> vertices;
        for (const auto& piece : pieces) {
            for (const auto& [position, color, uv] : piece) {
                vertices.insert({position.x, position.y, position.z, color.r, color.g, color.b, uv.u, uv.v});
            }
        }
        return vertices;
    };
    const auto others = vertices_of(second);
    return std::ranges::count_if(vertices_of(first), [&](const auto& key) { return others.contains(key); });
}

/// Twice the signed area of the first three corners, seen along z.
int doubled_area(const auto& polygon) {
    const ShortVector a = polygon[0].position;
    const ShortVector b = polygon[1].position;
    const ShortVector c = polygon[2].position;
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

TEST_CASE("subdivision to level 0 gives the polygon itself") {
    Random random(1);
    const ModelQuad quad{random_vertex(random), random_vertex(random), random_vertex(random),
                         random_vertex(random)};
    const ModelTriangle triangle{quad[0], quad[1], quad[2]};
    CHECK(pieces_of(quad, 0) == std::vector(1, quad));
    CHECK(pieces_of(triangle, 0) == std::vector(1, triangle));
}

TEST_CASE("subdivision gives 4^level different pieces of equal area and the same winding") {
    const auto check_pieces = [](const auto& polygon) {
        for (int level = 0; level <= max_subdivision_level; ++level) {
            CAPTURE(level);
            const int count = 1 << (2 * level);
            std::set<std::pair<int, int>> centers;
            int equal_pieces = 0;
            for (const auto& piece : pieces_of(polygon, level)) {
                equal_pieces += doubled_area(piece) * count == doubled_area(polygon) ? 1 : 0;
                centers.emplace(piece[0].position.x + piece[1].position.x + piece[2].position.x,
                                piece[0].position.y + piece[1].position.y + piece[2].position.y);
            }
            CHECK(equal_pieces == count);
            CHECK(std::ssize(centers) == count);
        }
    };
    const ModelQuad quad{{{{-640, 0, 0}}, {{640, 64, 0}}, {{-512, 1280, 0}}, {{768, 1344, 0}}}};
    check_pieces(quad);
    check_pieces(ModelTriangle{quad[0], quad[2], quad[1]});
}

TEST_CASE("subdivision interpolates position, colour and texture coordinates to the nearest") {
    const ModelVertex from{{-32768, 32767, -3}, {0, 255, 10}, {0, 255}};
    const ModelVertex to{{32767, 32767, 0}, {255, 0, 11}, {255, 0}};
    std::array<ModelVertex, 5> row;
    subdivision_row(ModelQuad{from, to, {}, {}}, 2, 0, row);
    CHECK(row[1] == ModelVertex{{-16384, 32767, -2}, {64, 191, 10}, {64, 191}});
    CHECK(row[3] == ModelVertex{{16383, 32767, -1}, {191, 64, 11}, {191, 64}});
}

TEST_CASE("neighbours share every vertex of their common edge, whatever their shape and direction") {
    Random random(2);
    for (int trial = 0; trial < 40; ++trial) {
        const auto any = [&] { return random_vertex(random); };
        const ModelVertex p = any();
        const ModelVertex q = any();
        const int level = random.between(0, 3);
        const std::size_t on_edge = subdivision_steps(level) + 1;
        const auto quad = pieces_of(ModelQuad{p, q, any(), any()}, level);
        CHECK(shared_vertices(quad, pieces_of(ModelQuad{any(), q, any(), p}, level)) == on_edge);
        CHECK(shared_vertices(quad, pieces_of(ModelQuad{any(), any(), q, p}, level)) == on_edge);
        CHECK(shared_vertices(quad, pieces_of(ModelTriangle{any(), q, p}, level)) == on_edge);
        CHECK(shared_vertices(quad, pieces_of(ModelTriangle{p, any(), q}, level)) == on_edge);
    }
}

TEST_CASE("subdivision refuses a level, row or buffer that does not fit") {
    std::array<ModelVertex, 4> row;
    CHECK_REFUSED(pieces_of(ModelQuad{}, -1), "level -1");
    CHECK_REFUSED(pieces_of(ModelTriangle{}, max_subdivision_level + 1), "level 7");
    CHECK_REFUSED(subdivision_row(ModelQuad{}, 1, 3, row), "no row 3");
    CHECK_REFUSED(subdivision_row(ModelQuad{}, 2, 0, row), "room for only 4");
}

}  // namespace
}  // namespace rr::psx
