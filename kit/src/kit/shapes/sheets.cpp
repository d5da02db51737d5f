// Shapes of flat faces, and those that a caller's function draws.

#include <algorithm>
#include <vector>

#include "kit/mesh/triangles.hpp"
#include "kit/shapes/face_axes.hpp"
#include "kit/shapes/grid.hpp"
#include "kit/vectors.hpp"

namespace rr::shapes {
namespace {

/// Slopes are measured over this part of a cell.
constexpr float slope_step = 1.0F / 32;

void add_box_face(MeshData& mesh, const FaceAxes& face, glm::vec3 size, Size cells, glm::vec2 repeats) {
    add_grid(mesh, cells, [&](int column, int row) {
        // Written so that faces whose axes run opposite ways agree to the bit along their edge.
        const float across = fraction(2 * column - cells.width, cells.width);
        const float down = fraction(2 * row - cells.height, cells.height);
        return GridVertex{(face.normal + face.right * across + face.down * down) * size * 0.5F, face.normal,
                          glm::vec2(fraction(column, cells.width), fraction(row, cells.height)) * repeats};
    });
}

struct TubeRing {
    TubeSection section;
    glm::vec3 along;
    glm::vec3 side;
    float widening;  ///< Radius gained for each unit of length.
};

/// Each ring's side is the last one's, turned as little as can be, so that the tube does not twist.
std::vector<TubeRing> tube_rings(int rows, const std::function<TubeSection(float)>& path) {
    std::vector<TubeRing> rings;
    glm::vec3 along{0, -1, 0};
    glm::vec3 side{0, 0, -1};
    const float step = slope_step / static_cast<float>(rows);
    for (int row = 0; row <= rows; ++row) {
        const float at = fraction(row, rows);
        const TubeSection before = path(std::max(at - step, 0.0F));
        const TubeSection after = path(std::min(at + step, 1.0F));
        const float length = glm::length(after.center - before.center);
        along = unit_or(after.center - before.center, along);
        side = axes_along(along, side)[1];
        rings.push_back({path(at), along, side, length > 0 ? (after.radius - before.radius) / length : 0});
        // A taper such as a sine's may end a hair under 0.
        float& radius = rings.back().section.radius;
        radius = radius > -1e-6F ? std::max(radius, 0.0F) : radius;
        check_lengths("tube", {radius});
    }
    return rings;
}

}  // namespace

MeshData box(glm::vec3 size, int divisions) {
    check_lengths("box", {size.x, size.y, size.z});
    check_cells("box", {divisions, divisions}, {1, 1}, 6);
    MeshData mesh;
    for (int face = 0; face < 6; ++face) {
        add_box_face(mesh, face_axes(face / 2, face % 2 != 0), size, {divisions, divisions}, {1, 1});
    }
    return mesh;
}

MeshData plane(glm::vec2 size, Size divisions, glm::vec2 repeats) {
    check_lengths("plane", {size.x, size.y});
    check_cells("plane", divisions, {1, 1});
    MeshData mesh;
    add_box_face(mesh, face_axes(1, false), {size.x, 0, size.y}, divisions, repeats);
    return mesh;
}

MeshData surface(Size cells, const std::function<SurfacePoint(glm::vec2)>& shape) {
    check_cells("surface", cells, {1, 1});
    const glm::vec2 step = slope_step / glm::vec2(cells.width, cells.height);
    MeshData mesh;
    add_grid(mesh, cells, [&](int column, int row) {
        const glm::vec2 at{fraction(column, cells.width), fraction(row, cells.height)};
        // Just inside the edge, even a pole has a width to measure.
        const glm::vec2 inside = glm::clamp(at, step, 1.0F - step);
        const auto slope = [&](glm::vec2 way) {
            const glm::vec3 ahead = shape(glm::min(inside + way, 1.0F)).position;
            return ahead - shape(inside - way).position;
        };
        const glm::vec3 normal = face_normal({glm::vec3(0), slope({0, step.y}), slope({step.x, 0})});
        const SurfacePoint point = shape(at);
        mesh.colors.push_back(point.color);
        return GridVertex{point.position, normal, at};
    });
    return mesh;
}

MeshData tube(Size cells, const std::function<TubeSection(float)>& path) {
    check_cells("tube", cells, {3, 1});
    const std::vector<TubeRing> rings = tube_rings(cells.height, path);
    MeshData mesh;
    add_grid(mesh, cells, [&](int column, int row) {
        const TubeRing& ring = rings[row];
        const glm::vec2 around = on_circle(column, cells.width);
        const glm::vec3 out = glm::cross(ring.side, ring.along) * around.x + ring.side * around.y;
        mesh.colors.push_back(ring.section.color);
        return GridVertex{ring.section.center + out * ring.section.radius,
                          unit_or(out - ring.along * ring.widening, out),
                          {fraction(column, cells.width), fraction(row, cells.height)}};
    });
    return mesh;
}

}  // namespace rr::shapes
