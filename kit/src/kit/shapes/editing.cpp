#include <algorithm>
#include <numeric>
#include <utility>

#include <retroraster/fail.hpp>
#include <retroraster/kit/material.hpp>
#include <retroraster/kit/math.hpp>
#include <retroraster/kit/shapes.hpp>

#include "kit/mesh/triangles.hpp"
#include "kit/shapes/face_axes.hpp"
#include "kit/vectors.hpp"

namespace rr::shapes {
namespace {

void ensure_indices(MeshData& mesh) {
    if (mesh.indices.empty()) {
        mesh.indices.resize(mesh.positions.size());
        std::iota(mesh.indices.begin(), mesh.indices.end(), 0U);
    }
}

void reverse_winding(MeshData& mesh) {
    ensure_indices(mesh);
    for (std::size_t corner = 0; corner < mesh.indices.size(); corner += 3) {
        std::swap(mesh.indices[corner + 1], mesh.indices[corner + 2]);
    }
}

/// With a vertex for each corner. Mesh joins those that stay the same.
MeshData unshared(const MeshData& mesh) {
    check_mesh_data(mesh);
    const auto by_corner = [&]<typename Value>(const std::vector<Value>& values) {
        std::vector<Value> corners(values.empty() ? 0 : corner_count(mesh));
        for (std::size_t corner = 0; corner < corners.size(); ++corner) {
            corners[corner] = values[vertex_at(mesh, corner)];
        }
        return corners;
    };
    MeshData result{.positions = by_corner(mesh.positions),
                    .normals = by_corner(mesh.normals),
                    .uvs = by_corner(mesh.uvs),
                    .colors = by_corner(mesh.colors),
                    .joints = by_corner(mesh.joints)};
    for (const MorphTarget& target : mesh.targets) {
        result.targets.push_back({by_corner(target.positions), by_corner(target.normals)});
    }
    ensure_indices(result);
    return result;
}

/// Gives the mesh, and each of its morph targets, the normals that `normals_of` finds for its shape.
MeshData with_normals(MeshData mesh,
                      const std::function<std::vector<glm::vec3>(const MeshData&)>& normals_of) {
    mesh.normals = normals_of(mesh);
    for (MorphTarget& target : mesh.targets) {
        target.normals.clear();
        if (!target.positions.empty()) {
            MeshData morphed{.positions = mesh.positions, .indices = mesh.indices};
            std::ranges::transform(mesh.positions, target.positions, morphed.positions.begin(),
                                   std::plus<>());
            target.normals = normals_of(morphed);
            std::ranges::transform(target.normals, mesh.normals, target.normals.begin(), std::minus<>());
        }
    }
    return mesh;
}

// These two are for a mesh with a vertex for each corner.

std::vector<glm::vec3> flat_corner_normals(const MeshData& mesh) {
    std::vector<glm::vec3> normals;
    for (std::size_t triangle = 0; triangle < mesh.positions.size() / 3; ++triangle) {
        normals.insert(normals.end(), 3, face_normal(triangle_points(mesh, triangle)));
    }
    return normals;
}

std::vector<glm::vec3> creased_corner_normals(const MeshData& mesh, float least_cosine) {
    const std::vector<glm::vec3> faces = flat_corner_normals(mesh);
    std::vector<glm::vec3> shares;
    for (std::size_t triangle = 0; triangle < faces.size() / 3; ++triangle) {
        const TrianglePoints three = normal_shares(triangle_points(mesh, triangle));
        shares.insert(shares.end(), three.begin(), three.end());
    }
    // Each position's corners form a chain from its first; 0 ends it.
    const std::vector<std::uint32_t> firsts = first_at_each_position(mesh.positions);
    std::vector<std::uint32_t> next(firsts.size());
    for (std::uint32_t corner = 0; corner < firsts.size(); ++corner) {
        if (firsts[corner] != corner) {
            next[corner] = std::exchange(next[firsts[corner]], corner);
        }
    }
    std::vector<glm::vec3> normals(faces.size());
    for (std::size_t corner = 0; corner < faces.size(); ++corner) {
        glm::vec3 sum(0);
        std::uint32_t other = firsts[corner];
        do {
            if (glm::dot(faces[corner], faces[other]) >= least_cosine) {
                sum += shares[other];
            }
            other = next[other];
        } while (other != 0);
        normals[corner] = unit_or(sum, faces[corner]);
    }
    return normals;
}

/// Appends `more` to the values of `count` vertices, and pads to `total` whichever was empty.
template <typename Value>
void append_attribute(std::vector<Value>& values, std::size_t count, const std::vector<Value>& more,
                      std::size_t total, const Value& fill = {}) {
    if (!values.empty() || !more.empty()) {
        values.resize(count, fill);
        values.insert(values.end(), more.begin(), more.end());
        values.resize(total, fill);
    }
}

}  // namespace

MeshData transformed(MeshData mesh, const Transform& transform) {
    check_mesh_data(mesh);
    const glm::mat4 matrix = transform.matrix();
    const glm::mat3 axes(matrix);
    // The inverse transpose, up to a positive factor. It exists even for a shape that is pressed flat.
    const glm::mat3 for_normals =
        glm::mat3(glm::cross(axes[1], axes[2]), glm::cross(axes[2], axes[0]), glm::cross(axes[0], axes[1])) *
        (mirrors(matrix) ? -1.0F : 1.0F);
    const auto turned = [&](glm::vec3 normal) { return unit_or(for_normals * normal, normal); };
    for (MorphTarget& target : mesh.targets) {
        for (glm::vec3& offset : target.positions) {
            offset = axes * offset;
        }
        for (std::size_t vertex = 0; vertex < std::min(target.normals.size(), mesh.normals.size());
             ++vertex) {
            target.normals[vertex] =
                turned(mesh.normals[vertex] + target.normals[vertex]) - turned(mesh.normals[vertex]);
        }
    }
    for (glm::vec3& position : mesh.positions) {
        position = transform_point(matrix, position);
    }
    std::ranges::transform(mesh.normals, mesh.normals.begin(), turned);
    if (mirrors(matrix)) {
        reverse_winding(mesh);
    }
    return mesh;
}

MeshData colored(MeshData mesh, Rgba8 color) {
    mesh.colors.assign(mesh.positions.size(), color);
    check_mesh_data(mesh);
    return mesh;
}

MeshData flipped(MeshData mesh) {
    check_mesh_data(mesh);
    reverse_winding(mesh);
    std::ranges::transform(mesh.normals, mesh.normals.begin(), std::negate<>());
    for (MorphTarget& target : mesh.targets) {
        std::ranges::transform(target.normals, target.normals.begin(), std::negate<>());
    }
    return mesh;
}

MeshData tiled(const MeshData& mesh, float tile) {
    if (!(tile > 0)) {
        fail("a texture cannot repeat every {} units; give a tile larger than 0", tile);
    }
    MeshData result = unshared(mesh);
    result.uvs.clear();
    for (std::size_t triangle = 0; triangle < result.positions.size() / 3; ++triangle) {
        const TrianglePoints points = triangle_points(result, triangle);
        const glm::vec3 normal = face_normal(points);
        const int axis = largest_axis(glm::abs(normal));
        const FaceAxes face = face_axes(axis, normal[axis] < 0);
        for (const glm::vec3 point : points) {
            result.uvs.push_back(glm::vec2(glm::dot(point, face.right), glm::dot(point, face.down)) / tile);
        }
    }
    return result;
}

MeshData smoothed(const MeshData& mesh, float crease) {
    if (!(crease >= 0)) {
        fail("normals cannot crease at an angle of {}; give one from 0 to pi", crease);
    }
    if (crease >= std::numbers::pi_v<float>) {
        check_mesh_data(mesh);
        return with_normals(mesh, mean_face_normals);
    }
    const float least_cosine = math::cos(crease);
    return with_normals(unshared(mesh),
                        [&](const MeshData& shape) { return creased_corner_normals(shape, least_cosine); });
}

MeshData faceted(const MeshData& mesh) {
    return with_normals(unshared(mesh), flat_corner_normals);
}

void append(MeshData& mesh, const MeshData& more) {
    // `mesh` is checked only where it is read, so that appending in a loop takes linear time.
    check_mesh_data(more);
    if (more.positions.empty()) {
        return;
    }
    if (mesh.normals.empty() && !more.normals.empty()) {
        mesh = faceted(mesh);
    }
    MeshData added = more.normals.empty() && !mesh.normals.empty() ? faceted(more) : more;
    ensure_indices(mesh);
    ensure_indices(added);
    const std::size_t count = mesh.positions.size();
    const std::size_t total = count + added.positions.size();
    for (const std::uint32_t index : added.indices) {
        mesh.indices.push_back(static_cast<std::uint32_t>(count + index));
    }
    append_attribute(mesh.positions, count, added.positions, total);
    append_attribute(mesh.normals, count, added.normals, total);
    append_attribute(mesh.uvs, count, added.uvs, total);
    append_attribute(mesh.colors, count, added.colors, total, white);
    append_attribute(mesh.joints, count, added.joints, total);
    mesh.targets.resize(std::max(mesh.targets.size(), added.targets.size()));
    added.targets.resize(mesh.targets.size());
    for (std::size_t target = 0; target < mesh.targets.size(); ++target) {
        append_attribute(mesh.targets[target].positions, count, added.targets[target].positions, total);
        append_attribute(mesh.targets[target].normals, count, added.targets[target].normals, total);
    }
}

}  // namespace rr::shapes
