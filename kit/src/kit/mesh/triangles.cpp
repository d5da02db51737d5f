#include "kit/mesh/triangles.hpp"

#include <algorithm>
#include <string_view>

#include <retroraster/fail.hpp>
#include <retroraster/kit/math.hpp>

#include "kit/mesh/first_seen.hpp"
#include "kit/vectors.hpp"

namespace rr {
namespace {

void check_array_length(std::string_view name, std::size_t length, const MeshData& data) {
    if (length != 0 && length != data.positions.size()) {
        fail("a mesh has {} positions but {} {}; give one for each position, or none", data.positions.size(),
             length, name);
    }
}

void check_all_finite(std::string_view name, const std::vector<glm::vec3>& vectors) {
    const auto bad = std::ranges::find_if_not(vectors, [](glm::vec3 vector) { return is_finite(vector); });
    if (bad != vectors.end()) {
        fail("entry {} of a mesh's {} is ({}, {}, {}); all must be finite", bad - vectors.begin(), name,
             bad->x, bad->y, bad->z);
    }
}

void check_mesh_corners(const MeshData& data) {
    const std::size_t corners = corner_count(data);
    if (corners % 3 != 0) {
        fail("a mesh has {} {}; triangles need a multiple of 3", corners,
             data.indices.empty() ? "positions and no indices" : "indices");
    }
    if (std::max(corners, data.positions.size()) > 3 * Mesh::max_triangles) {
        fail("a mesh has {} triangles and {} positions, but holds at most {} and {}; split it", corners / 3,
             data.positions.size(), Mesh::max_triangles, 3 * Mesh::max_triangles);
    }
    const auto bad = std::ranges::find_if(
        data.indices, [&](std::uint32_t index) { return index >= data.positions.size(); });
    if (bad != data.indices.end()) {
        fail("entry {} of a mesh's indices is {}; each must be below the number of positions, {}",
             bad - data.indices.begin(), *bad, data.positions.size());
    }
}

}  // namespace

void check_mesh_data(const MeshData& data) {
    check_mesh_corners(data);
    check_array_length("normals", data.normals.size(), data);
    check_array_length("uvs", data.uvs.size(), data);
    check_array_length("colors", data.colors.size(), data);
    check_array_length("joints", data.joints.size(), data);
    check_all_finite("positions", data.positions);
    for (const MorphTarget& target : data.targets) {
        check_array_length("positions in a morph target", target.positions.size(), data);
        check_array_length("normals in a morph target", target.normals.size(), data);
        check_all_finite("morph target positions", target.positions);
    }
    for (const JointWeights& vertex : data.joints) {
        if (!std::ranges::all_of(vertex.weights, [](float weight) { return std::isfinite(weight); })) {
            fail("entry {} of a mesh's joints has a weight that is not finite", &vertex - data.joints.data());
        }
    }
}

glm::vec3 face_normal(const TrianglePoints& points, glm::vec3 fallback) {
    // The squared length is a fourth power of the size, which leaves a float's range too soon.
    const glm::dvec3 first(points[0]);
    const glm::dvec3 normal = glm::cross(glm::dvec3(points[1]) - first, glm::dvec3(points[2]) - first);
    const double length = glm::length(normal);
    return length > 0 && std::isfinite(length) ? glm::vec3(normal / length) : fallback;
}

glm::vec3 face_normal_offset(const MeshData& data, std::size_t triangle, const MorphTarget& target) {
    if (target.positions.empty()) {
        return {0, 0, 0};
    }
    TrianglePoints points = triangle_points(data, triangle);
    const glm::vec3 before = face_normal(points);
    for (std::size_t corner = 0; corner < 3; ++corner) {
        points[corner] += target.positions[vertex_at(data, 3 * triangle + corner)];
    }
    return face_normal(points, before) - before;
}

TrianglePoints normal_shares(const TrianglePoints& points) {
    const glm::vec3 normal = face_normal(points, {0, 0, 0});
    const auto angle_at = [&](std::size_t corner) {
        const auto towards = [&](std::size_t step) {
            return unit_or(points[(corner + step) % 3] - points[corner], {0, 0, 0});
        };
        return math::acos(std::clamp(glm::dot(towards(1), towards(2)), -1.0F, 1.0F));
    };
    return {normal * angle_at(0), normal * angle_at(1), normal * angle_at(2)};
}

std::vector<std::uint32_t> first_at_each_position(std::span<const glm::vec3> positions) {
    std::vector<std::uint32_t> firsts(positions.size());
    FirstSeen seen(positions.size());
    for (std::uint32_t vertex = 0; vertex < positions.size(); ++vertex) {
        const glm::vec3 at = positions[vertex];
        firsts[vertex] = seen.find_or_add(hash_floats({at.x, at.y, at.z}), vertex,
                                          [&](std::uint32_t other) { return positions[other] == at; });
    }
    return firsts;
}

std::vector<glm::vec3> mean_face_normals(const MeshData& data) {
    const std::vector<std::uint32_t> firsts = first_at_each_position(data.positions);
    std::vector<glm::vec3> normals(firsts.size(), glm::vec3(0));
    for (std::size_t triangle = 0; triangle < corner_count(data) / 3; ++triangle) {
        const TrianglePoints shares = normal_shares(triangle_points(data, triangle));
        for (std::size_t corner = 0; corner < 3; ++corner) {
            normals[firsts[vertex_at(data, 3 * triangle + corner)]] += shares[corner];
        }
    }
    // What is left where the two faces of a sheet cancel is only rounding.
    constexpr float least_length = 1e-4F;
    for (std::size_t vertex = 0; vertex < normals.size(); ++vertex) {
        if (firsts[vertex] != vertex) {
            normals[vertex] = normals[firsts[vertex]];
        } else {
            const float length = glm::length(normals[vertex]);
            normals[vertex] = length > least_length ? normals[vertex] / length : glm::vec3(0);
        }
    }
    return normals;
}

}  // namespace rr
