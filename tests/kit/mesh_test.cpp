#include <retroraster/kit/mesh.hpp>

#include <cmath>

#include <retroraster/kit/shapes.hpp>

#include "kit/mesh/mesh_body.hpp"
#include "support/errors.hpp"
#include "support/space.hpp"

namespace rr::test {
namespace {

MeshData lone_triangle(float size = 1) {
    return {.positions = {{0, 0, 0}, {size, 0, 0}, {0, size, 0}}};
}

/// Small triangles all over a level, each with its number as its first texture coordinate.
MeshData numbered_litter(int count) {
    rr::Random random(3);
    MeshData data;
    for (int triangle = 0; triangle < count; ++triangle) {
        const glm::vec3 place = any_vector(random) * glm::vec3(100, 1, 100);
        for (int corner = 0; corner < 3; ++corner) {
            data.positions.push_back(place + any_vector(random) * 0.1F);
            data.uvs.emplace_back(triangle, corner);
        }
    }
    return data;
}

TEST_CASE("a default mesh and an empty one have nothing to draw") {
    CHECK(Mesh().triangle_count() == 0);
    CHECK(Mesh().bounds().empty());
    CHECK(Mesh().data() == MeshData{});
    CHECK(Mesh(MeshData{}).body()->parts.empty());
}

TEST_CASE("a mesh refuses arrays that disagree, by name") {
    const auto spoilt = [](const auto& spoil) {
        MeshData data = lone_triangle();
        spoil(data);
        return Mesh(data);
    };
    CHECK_REFUSED(spoilt([](MeshData& data) { data.normals.resize(2); }), "2 normals");
    CHECK_REFUSED(spoilt([](MeshData& data) { data.uvs.resize(4); }), "4 uvs");
    CHECK_REFUSED(spoilt([](MeshData& data) { data.colors.resize(1); }), "1 colors");
    CHECK_REFUSED(spoilt([](MeshData& data) { data.joints.resize(1); }), "1 joints");
    CHECK_REFUSED(spoilt([](MeshData& data) { data.joints.assign(3, {{}, {NAN}}); }), "weight");
    CHECK_REFUSED(spoilt([](MeshData& data) { data.targets = {{.positions = {{0, 0, 0}}}}; }),
                  "morph target");
    CHECK_REFUSED(spoilt([](MeshData& data) { data.indices = {0, 1}; }), "multiple of 3");
    CHECK_REFUSED(spoilt([](MeshData& data) { data.positions.pop_back(); }), "multiple of 3");
    CHECK_REFUSED(spoilt([](MeshData& data) { data.indices = {0, 1, 3}; }), "indices is 3");
    CHECK_REFUSED(spoilt([](MeshData& data) { data.positions[1].y = INFINITY; }), "positions");
}

TEST_CASE("a mesh's normals have length 1, and useless ones become the face's") {
    for (const float size : {1e-15F, 1.0F, 1e15F}) {
        MeshData data = lone_triangle(size);
        CHECK(Mesh(data).body()->parts[0].geometry.normals[0] == glm::vec3(0, 0, 1));
        data.normals = {{0, 5, 0}, {0, 0, 0}, {NAN, 0, 1}};
        const Mesh mesh(data);
        const Geometry geometry = mesh.body()->parts[0].geometry;
        CHECK(geometry.normals[geometry.indices[0]] == glm::vec3(0, 1, 0));
        CHECK(geometry.normals[geometry.indices[1]] == glm::vec3(0, 0, 1));
        CHECK(geometry.normals[geometry.indices[2]] == glm::vec3(0, 0, 1));
    }
}

TEST_CASE("a mesh joins vertices only where nothing tells them apart") {
    const auto vertices = [](const MeshData& data) {
        return Mesh(data).body()->parts[0].geometry.positions.size();
    };
    MeshData cube = shapes::faceted(shapes::box());
    REQUIRE(cube.positions.size() == 36);
    CHECK(vertices(cube) == 24);
    CHECK(vertices({.positions = cube.positions}) == 24);
    CHECK(vertices(shapes::smoothed({.positions = cube.positions})) == 8);
    cube.targets = {{.positions = std::vector<glm::vec3>(36, glm::vec3(0))}};
    cube.targets[0].positions[0].x = 1;
    CHECK(vertices(cube) == 25);
}

TEST_CASE("a large mesh's parts are compact, and hold each triangle once and in order") {
    constexpr int count = 20000;
    const Mesh mesh(numbered_litter(count));
    CHECK(mesh.triangle_count() == count);
    std::vector<int> seen(count);
    float area = 0;
    for (const auto& [geometry, bounds] : mesh.body()->parts) {
        CHECK(geometry.indices.size() <= 3 * 1024);
        area += (bounds.high.x - bounds.low.x) * (bounds.high.z - bounds.low.z);
        int last = -1;
        bool faithful = true;
        for (std::size_t corner = 0; corner < geometry.indices.size(); ++corner) {
            const std::size_t vertex = geometry.indices[corner];
            const auto triangle = static_cast<int>(geometry.uvs[vertex].x);
            faithful = faithful && triangle >= last && holds(bounds, geometry.positions[vertex]) &&
                       holds(mesh.bounds(), geometry.positions[vertex]) &&
                       geometry.positions[vertex] == mesh.data().positions[3 * triangle + corner % 3];
            last = triangle;
            ++seen[triangle];
        }
        CHECK(faithful);
    }
    CHECK(seen == std::vector<int>(count, 3));
    CHECK(area < 200 * 200 * 1.05F);
    CHECK(Mesh(numbered_litter(2048)).body()->parts.size() == 1);
}

TEST_CASE("hull normals agree wherever faces meet, across parts too") {
    const Mesh mesh(shapes::box({2, 2, 2}, 16));
    REQUIRE(mesh.body()->parts.size() > 1);
    double worst = 0;
    for (std::size_t part = 0; part < mesh.body()->parts.size(); ++part) {
        const auto positions = mesh.body()->parts[part].geometry.positions;
        const auto normals = mesh.body()->hull_normals(part);
        REQUIRE(normals.size() == positions.size());
        for (std::size_t vertex = 0; vertex < positions.size(); ++vertex) {
            worst = std::max(worst, gap(normals[vertex], glm::normalize(glm::trunc(positions[vertex]))));
        }
    }
    CHECK(worst < 1e-5);
}

}  // namespace
}  // namespace rr::test
