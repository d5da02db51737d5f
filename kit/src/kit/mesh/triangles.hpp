#pragma once

// Reading the triangles of a MeshData. A corner is 3 * triangle + 0, 1 or 2.

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <retroraster/kit/mesh.hpp>

namespace rr {

/// Throws Error, naming the array, unless a Mesh can be made of it. The rest of this file relies on that.
void check_mesh_data(const MeshData& data);

inline std::size_t corner_count(const MeshData& data) {
    return data.indices.empty() ? data.positions.size() : data.indices.size();
}

inline std::uint32_t vertex_at(const MeshData& data, std::size_t corner) {
    return data.indices.empty() ? static_cast<std::uint32_t>(corner) : data.indices[corner];
}

/// 0, 1 or 2 for x, y or z; the first if they tie.
inline int largest_axis(glm::vec3 vector) {
    const int axis = vector.x >= vector.y ? 0 : 1;
    return vector[axis] >= vector.z ? axis : 2;
}

using TrianglePoints = std::array<glm::vec3, 3>;

inline TrianglePoints triangle_points(const MeshData& data, std::size_t triangle) {
    return {data.positions[vertex_at(data, 3 * triangle)], data.positions[vertex_at(data, 3 * triangle + 1)],
            data.positions[vertex_at(data, 3 * triangle + 2)]};
}

/// Of length 1, at any scale; `fallback` if the triangle has no area.
glm::vec3 face_normal(const TrianglePoints& points, glm::vec3 fallback = {0, 1, 0});
/// What a morph target at a weight of 1 adds to a triangle's face_normal().
glm::vec3 face_normal_offset(const MeshData& data, std::size_t triangle, const MorphTarget& target);
/// Each corner's share in a smooth normal: the face's normal times the corner's angle, so that the sum does
/// not depend on how a polygon was cut into triangles.
TrianglePoints normal_shares(const TrianglePoints& points);

/// For each position, the index of the first that equals it.
std::vector<std::uint32_t> first_at_each_position(std::span<const glm::vec3> positions);
/// For each vertex, the mean direction of the faces that meet at its position, or zero if they cancel.
std::vector<glm::vec3> mean_face_normals(const MeshData& data);

}  // namespace rr
