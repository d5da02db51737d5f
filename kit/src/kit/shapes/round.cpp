// Shapes that are spun about the y axis, and the icosphere.

#include <algorithm>
#include <array>
#include <vector>

#include <retroraster/fail.hpp>
#include <retroraster/kit/math.hpp>

#include "kit/mesh/triangles.hpp"
#include "kit/shapes/grid.hpp"
#include "kit/vectors.hpp"

namespace rr::shapes {
namespace {

/// In the outline's plane: x is away from the axis.
struct OutlinePoint {
    glm::vec2 position;
    glm::vec2 normal;
};

/// `outline` runs from the top down, and the texture is spread evenly along it.
MeshData spun(const std::vector<OutlinePoint>& outline, int sides) {
    std::vector<float> distances{0};
    for (std::size_t point = 1; point < outline.size(); ++point) {
        distances.push_back(distances.back() +
                            glm::length(outline[point].position - outline[point - 1].position));
    }
    const float length = distances.back() > 0 ? distances.back() : 1;
    MeshData mesh;
    add_grid(mesh, {sides, static_cast<int>(outline.size()) - 1}, [&](int column, int row) {
        const glm::vec2 out = -on_circle(column, sides);
        const auto turned = [&](glm::vec2 flat) { return glm::vec3(out.x * flat.x, flat.y, out.y * flat.x); };
        return GridVertex{turned(outline[row].position),
                          turned(outline[row].normal),
                          {fraction(column, sides), distances[row] / length}};
    });
    return mesh;
}

/// Adds points `first` to `last` of a circle of `steps`, which starts at its top and runs outwards.
void add_arc(std::vector<OutlinePoint>& outline, glm::vec2 center, float radius, int first, int last,
             int steps) {
    for (int step = first; step <= last; ++step) {
        const glm::vec2 normal = on_circle(step, steps);
        outline.push_back({center + normal * radius, normal});
    }
}

/// A disc that shows the circle within the texture. `up` is 1 for a lid and -1 for a base.
void add_cap(MeshData& mesh, float radius, float height, float up, int sides) {
    add_grid(mesh, {sides, 1}, [&](int column, int row) {
        const glm::vec2 out = (row == 0) == (up > 0) ? glm::vec2(0) : -on_circle(column, sides);
        return GridVertex{
            {out.x * radius, height, out.y * radius}, {0, up, 0}, glm::vec2(out.x, out.y * up) * 0.5F + 0.5F};
    });
}

/// To the right of the way from one point to the other; zero if they are the same.
glm::vec3 outline_normal(glm::vec2 from, glm::vec2 to) {
    return unit_or({to.y - from.y, from.x - to.x, 0}, glm::vec3(0));
}

std::vector<TrianglePoints> icosahedron() {
    // A vertex at each pole, and two rings of five at a slope of one half.
    const auto ring = [](int tenth) {
        const glm::vec2 out = on_circle(tenth, 10);
        return glm::normalize(glm::vec3(out.x, tenth % 2 == 0 ? 0.5F : -0.5F, out.y));
    };
    std::vector<TrianglePoints> faces;
    for (int tenth = 0; tenth < 10; tenth += 2) {
        faces.push_back({glm::vec3(0, 1, 0), ring(tenth), ring(tenth + 2)});
        faces.push_back({ring(tenth), ring(tenth + 1), ring(tenth + 2)});
        faces.push_back({ring(tenth + 2), ring(tenth + 1), ring(tenth + 3)});
        faces.push_back({glm::vec3(0, -1, 0), ring(tenth + 3), ring(tenth + 1)});
    }
    return faces;
}

std::vector<TrianglePoints> quartered_on_sphere(const std::vector<TrianglePoints>& faces) {
    std::vector<TrianglePoints> quarters;
    for (const auto& [a, b, c] : faces) {
        const glm::vec3 ab = glm::normalize(a + b);
        const glm::vec3 bc = glm::normalize(b + c);
        const glm::vec3 ca = glm::normalize(c + a);
        quarters.insert(quarters.end(), {{a, ab, ca}, {ab, b, bc}, {ca, bc, c}, {ab, bc, ca}});
    }
    return quarters;
}

/// Longitude is taken near that of the face's middle, so that a face across the seam runs past 0 or 1 and
/// does not show the whole texture backwards.
glm::vec2 globe_uv(glm::vec3 point, glm::vec3 middle) {
    constexpr float pi = std::numbers::pi_v<float>;
    const auto longitude = [](glm::vec3 of) { return math::atan2(of.x, of.z) / (2 * pi) + 0.5F; };
    const float near = longitude(middle);
    const float u = point.x == 0 && point.z == 0 ? near : longitude(point);
    return {u + std::floor(near - u + 0.5F), math::acos(std::clamp(point.y, -1.0F, 1.0F)) / pi};
}

}  // namespace

MeshData sphere(float radius, int sides, int rings) {
    check_lengths("sphere", {radius});
    check_cells("sphere", {sides, rings}, {3, 2});
    std::vector<OutlinePoint> outline;
    add_arc(outline, {0, 0}, radius, 0, rings, 2 * rings);
    return spun(outline, sides);
}

MeshData icosphere(float radius, int subdivisions) {
    check_lengths("icosphere", {radius});
    constexpr int most_subdivisions = 9;
    if (subdivisions < 0 || subdivisions > most_subdivisions) {
        fail("an icosphere cannot have {} subdivisions; give 0 to {}", subdivisions, most_subdivisions);
    }
    std::vector<TrianglePoints> faces = icosahedron();
    for (int cut = 0; cut < subdivisions; ++cut) {
        faces = quartered_on_sphere(faces);
    }
    MeshData mesh;
    for (const TrianglePoints& face : faces) {
        for (const glm::vec3 point : face) {
            mesh.indices.push_back(static_cast<std::uint32_t>(mesh.positions.size()));
            mesh.positions.push_back(point * radius);
            mesh.normals.push_back(point);
            mesh.uvs.push_back(globe_uv(point, face[0] + face[1] + face[2]));
        }
    }
    return mesh;
}

MeshData cylinder(float radius, float height, int sides) {
    check_lengths("cylinder", {radius, height});
    check_cells("cylinder", {sides, 1}, {3, 1}, 2);
    MeshData mesh = spun({{{radius, height / 2}, {1, 0}}, {{radius, -height / 2}, {1, 0}}}, sides);
    add_cap(mesh, radius, height / 2, 1, sides);
    add_cap(mesh, radius, -height / 2, -1, sides);
    return mesh;
}

MeshData cone(float radius, float height, int sides) {
    check_lengths("cone", {radius, height});
    check_cells("cone", {sides, 1}, {3, 1});
    MeshData mesh = lathe({{radius, -height / 2}, {0, height / 2}}, sides);
    add_cap(mesh, radius, -height / 2, -1, sides);
    return mesh;
}

MeshData capsule(float radius, float height, int sides) {
    check_lengths("capsule", {radius, height});
    if (height < 2 * radius) {
        fail("a capsule of radius {} cannot be {} high; its ends alone take {}", radius, height, 2 * radius);
    }
    const int end_rings = std::max(sides / 4, 1);
    check_cells("capsule", {sides, 2 * end_rings + 1}, {3, 1});
    std::vector<OutlinePoint> outline;
    add_arc(outline, {0, height / 2 - radius}, radius, 0, end_rings, 4 * end_rings);
    add_arc(outline, {0, radius - height / 2}, radius, end_rings, 2 * end_rings, 4 * end_rings);
    return spun(outline, sides);
}

MeshData torus(float radius, float tube_radius, int sides, int tube_sides) {
    check_lengths("torus", {radius, tube_radius});
    check_cells("torus", {sides, tube_sides}, {3, 3});
    std::vector<OutlinePoint> outline;
    for (int step = 0; step <= tube_sides; ++step) {
        // From the inside over the top, so that the middle of the texture is on the outside.
        const glm::vec2 around = on_circle(step, tube_sides);
        const glm::vec2 normal{-around.y, around.x};
        outline.push_back({glm::vec2(radius, 0) + normal * tube_radius, normal});
    }
    return spun(outline, sides);
}

MeshData lathe(const std::vector<glm::vec2>& outline, int sides) {
    const int last = static_cast<int>(std::min(outline.size(), Mesh::max_triangles)) - 1;
    check_cells("lathe", {sides, std::max(last, 0)}, {3, 1});
    const bool closed = outline.front() == outline.back();
    const glm::vec2 before_first = outline[closed ? last - 1 : 0];
    const glm::vec2 after_last = outline[closed ? 1 : last];
    std::vector<OutlinePoint> points;
    for (int index = last; index >= 0; --index) {
        const glm::vec2 point = outline[index];
        check_lengths("lathe", {point.x, std::abs(point.y)});
        const glm::vec3 sum = outline_normal(index > 0 ? outline[index - 1] : before_first, point) +
                              outline_normal(point, index < last ? outline[index + 1] : after_last);
        points.push_back({point, glm::vec2(unit_or(sum, {1, 0, 0}))});
    }
    return spun(points, sides);
}

}  // namespace rr::shapes
