#include <retroraster/kit/shapes.hpp>

#include <cmath>
#include <map>

#include "kit/mesh/triangles.hpp"
#include "support/errors.hpp"
#include "support/space.hpp"

namespace rr::test {
namespace {

constexpr float half_turn = std::numbers::pi_v<float>;

double enclosed_volume(const MeshData& mesh) {
    double volume = 0;
    for (std::size_t triangle = 0; triangle < corner_count(mesh) / 3; ++triangle) {
        const auto [a, b, c] = triangle_points(mesh, triangle);
        volume += glm::dot(a, glm::cross(b, c)) / 6;
    }
    return volume;
}

/// Whether each edge is run along once each way.
bool is_watertight(const MeshData& mesh) {
    const std::vector<std::uint32_t> places = first_at_each_position(mesh.positions);
    std::map<std::pair<std::uint32_t, std::uint32_t>, int> edges;
    for (std::size_t corner = 0; corner < corner_count(mesh); ++corner) {
        ++edges[{places[vertex_at(mesh, corner)],
                 places[vertex_at(mesh, corner / 3 * 3 + (corner + 1) % 3)]}];
    }
    return std::ranges::all_of(edges, [&](const auto& edge) {
        return edge.second == 1 && edges.contains({edge.first.second, edge.first.first});
    });
}

/// The furthest that any corner's normal is from its face's.
double worst_normal(const MeshData& mesh) {
    double worst = 0;
    for (std::size_t corner = 0; corner < corner_count(mesh); ++corner) {
        worst = std::max(worst, gap(mesh.normals[vertex_at(mesh, corner)],
                                    face_normal(triangle_points(mesh, corner / 3))));
    }
    return worst;
}

/// With v running down, a texture that reads the right way round from the front runs clockwise.
bool texture_is_unmirrored(const MeshData& mesh) {
    for (std::size_t corner = 0; corner < corner_count(mesh); corner += 3) {
        const glm::vec2 first = mesh.uvs[vertex_at(mesh, corner + 1)] - mesh.uvs[vertex_at(mesh, corner)];
        const glm::vec2 second = mesh.uvs[vertex_at(mesh, corner + 2)] - mesh.uvs[vertex_at(mesh, corner)];
        if (!(first.x * second.y < first.y * second.x)) {
            return false;
        }
    }
    return true;
}

void check_solid(const char* name, const MeshData& mesh, double volume) {
    CAPTURE(name);
    check_mesh_data(mesh);
    CHECK(is_watertight(mesh));
    CHECK(std::abs(enclosed_volume(mesh) / volume - 1) < 0.015);
    CHECK(worst_normal(mesh) < 0.13);
    CHECK(texture_is_unmirrored(mesh));
}

TEST_CASE("solid shapes are closed, face out, and have the volumes of geometry") {
    check_solid("box", shapes::box({1, 2, 3.3F}, 3), 6.6);
    check_solid("sphere", shapes::sphere(2, 47, 25), half_turn * 32 / 3);
    check_solid("icosphere", shapes::icosphere(2, 3), half_turn * 32 / 3);
    check_solid("cylinder", shapes::cylinder(2, 3, 45), half_turn * 12);
    check_solid("cone", shapes::cone(2, 3, 48), half_turn * 4);
    check_solid("capsule", shapes::capsule(1, 5, 50), half_turn * 13 / 3);
    check_solid("torus", shapes::torus(2, 0.5F, 48, 45), half_turn * half_turn);
    check_solid("washer",
                shapes::lathe({{1, 0}, {2, 0}, {2, 0}, {2, 1}, {2, 1}, {1, 1}, {1, 1}, {1, 0}, {1, 0}}, 48),
                half_turn * 3);
    CHECK(Mesh(shapes::icosphere(1, 1)).triangle_count() == 80);
}

TEST_CASE("a sphere's texture is upright, with its middle at the front") {
    for (const MeshData& mesh : {shapes::sphere(1), shapes::icosphere(1, 2)}) {
        for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
            const double around = (mesh.uvs[vertex].x - 0.5) * 2 * half_turn;
            const double down = mesh.uvs[vertex].y * half_turn;
            REQUIRE(gap(mesh.positions[vertex], {std::sin(around) * std::sin(down), std::cos(down),
                                                 std::cos(around) * std::sin(down)}) < 1e-5);
        }
    }
}

TEST_CASE("a plane is divided, and repeats its texture") {
    const MeshData plane = shapes::plane({4, 6}, {2, 3}, {5, 7});
    CHECK(plane.indices.size() == 36);
    CHECK(plane.positions.front() == glm::vec3(-2, 0, -3));
    CHECK(plane.positions.back() == glm::vec3(2, 0, 3));
    CHECK(plane.uvs.front() == glm::vec2(0, 0));
    CHECK(plane.uvs.back() == glm::vec2(5, 7));
    CHECK(worst_normal(plane) == 0);
}

TEST_CASE("a surface and a tube take their normals from the caller's shape") {
    const MeshData saddle = shapes::surface(
        {8, 8}, [](glm::vec2 at) { return shapes::SurfacePoint{{at.x, at.x * at.y, at.y}, {1, 2, 3, 4}}; });
    for (std::size_t vertex = 0; vertex < saddle.positions.size(); ++vertex) {
        const glm::vec3 at = saddle.positions[vertex];
        REQUIRE(gap(saddle.normals[vertex], glm::normalize(glm::vec3(-at.z, 1, -at.x))) < 0.01);
    }
    CHECK(saddle.colors == std::vector<Rgba8>(81, {1, 2, 3, 4}));

    const MeshData horn = shapes::tube({48, 48}, [](float along) {
        return shapes::TubeSection{{3 * std::sin(3 * along), 3 * std::cos(3 * along), along},
                                   2 - 1.9F * along};
    });
    CHECK(worst_normal(horn) < 0.4);
    CHECK(texture_is_unmirrored(horn));
}

TEST_CASE("a transformed shape still faces out, even in a mirror") {
    const Transform squash{{1, 2, 3}, turn(1, {1, 2, 0}), {-2, 0.5F, 3}};
    const MeshData mesh = shapes::transformed(shapes::faceted(shapes::icosphere()), squash);
    CHECK(enclosed_volume(mesh) == doctest::Approx(3 * enclosed_volume(shapes::icosphere())).epsilon(1e-4));
    CHECK(worst_normal(mesh) < 1e-4);

    const MeshData room = shapes::flipped(shapes::box());
    CHECK(enclosed_volume(room) == doctest::Approx(-1));
    CHECK(worst_normal(room) == 0);
}

TEST_CASE("smoothing keeps the edges that are sharper than the crease") {
    const MeshData drum = shapes::smoothed(shapes::faceted(shapes::cylinder(1, 1, 12)), 1);
    for (std::size_t corner = 0; corner < drum.positions.size(); ++corner) {
        const glm::vec3 face = face_normal(triangle_points(drum, corner / 3));
        REQUIRE(gap(drum.normals[corner], face.y == 0 ? drum.positions[corner] * glm::vec3(1, 0, 1) : face) <
                1e-5);
    }
    const MeshData cube = shapes::smoothed(shapes::box());
    CHECK(gap(cube.normals[5], glm::normalize(cube.positions[5])) < 1e-6);
}

TEST_CASE("new normals reach morph targets too") {
    const MeshData flap = shapes::faceted({.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}},
                                           .targets = {{.positions = {{0, 0, 0}, {0, 0, 0}, {0, -1, -1}}}}});
    CHECK(flap.normals[0] + flap.targets[0].normals[0] == glm::vec3(0, 1, 0));
}

TEST_CASE("a tiled texture has one scale on every face") {
    const MeshData wall = shapes::tiled(shapes::box({8, 3, 1}), 2);
    CHECK(texture_is_unmirrored(wall));
    for (std::size_t corner = 0; corner < wall.positions.size(); corner += 3) {
        CHECK(glm::length(wall.uvs[corner + 1] - wall.uvs[corner]) * 2 ==
              doctest::Approx(gap(wall.positions[corner + 1], wall.positions[corner])));
    }
}

TEST_CASE("appending fills in what one side lacks") {
    const MeshData bare{.positions = shapes::faceted(shapes::box({2, 2, 2})).positions};
    const MeshData painted = shapes::colored(shapes::box(), {9, 8, 7});
    for (const bool bare_first : {false, true}) {
        MeshData both = bare_first ? bare : painted;
        shapes::append(both, bare_first ? painted : bare);
        shapes::append(both, both);
        check_mesh_data(both);
        CHECK(enclosed_volume(both) == doctest::Approx(18));
        CHECK(worst_normal(both) == 0);
        CHECK(std::ranges::count(both.colors, Rgba8{9, 8, 7}) == 48);
        CHECK(std::ranges::count(both.colors, Rgba8{255, 255, 255}) == 72);
    }
}

TEST_CASE("senseless shapes are refused") {
    CHECK_REFUSED(shapes::box({1, -1, 1}), "size of -1");
    CHECK_REFUSED(shapes::sphere(NAN), "sphere");
    CHECK_REFUSED(shapes::cylinder(1, 1, 2), "at least 3");
    CHECK_REFUSED(shapes::plane({1, 1}, {100000, 100000}), "less finely");
    CHECK_REFUSED(shapes::icosphere(1, 30), "subdivisions");
    CHECK_REFUSED(shapes::capsule(1, 1), "high");
    CHECK_REFUSED(shapes::lathe({}), "lathe");
    CHECK_REFUSED(shapes::tiled(shapes::box(), 0), "tile");
    CHECK_REFUSED(shapes::faceted({.indices = {0, 1, 2}}), "indices");
}

}  // namespace
}  // namespace rr::test
