#include <retroraster/kit/mesh.hpp>

#include <algorithm>
#include <map>
#include <tuple>

#include "kit/mesh/mesh_body.hpp"
#include "kit/mesh/part_builder.hpp"
#include "kit/mesh/triangles.hpp"
#include "kit/vectors.hpp"

namespace rr {
namespace {

struct PlacedTriangle {
    glm::vec3 middle;
    std::uint32_t index;
};

/// Cuts across the longest side until there are `parts` runs of much the same length, and notes each
/// triangle's. Ties go by index, so that every standard library makes the same cut.
void assign_parts(std::span<PlacedTriangle> triangles, std::uint32_t first_part, std::uint32_t parts,
                  std::span<std::uint32_t> part_of) {
    if (parts == 1) {
        for (const PlacedTriangle& triangle : triangles) {
            part_of[triangle.index] = first_part;
        }
        return;
    }
    glm::vec3 low = triangles[0].middle;
    glm::vec3 high = low;
    for (const PlacedTriangle& triangle : triangles) {
        low = glm::min(low, triangle.middle);
        high = glm::max(high, triangle.middle);
    }
    const int axis = largest_axis(high - low);

    const std::uint32_t lower_parts = parts / 2;
    const auto cut = static_cast<std::size_t>(std::uint64_t{triangles.size()} * lower_parts / parts);
    std::nth_element(triangles.begin(), triangles.begin() + static_cast<std::ptrdiff_t>(cut), triangles.end(),
                     [axis](const PlacedTriangle& a, const PlacedTriangle& b) {
                         return std::tie(a.middle[axis], a.index) < std::tie(b.middle[axis], b.index);
                     });
    assign_parts(triangles.first(cut), first_part, lower_parts, part_of);
    assign_parts(triangles.subspan(cut), first_part + lower_parts, parts - lower_parts, part_of);
}

/// The triangles of each part, in the mesh's order.
std::vector<std::vector<std::uint32_t>> split_into_parts(const MeshData& data) {
    const std::size_t count = corner_count(data) / 3;
    if (count == 0) {
        return {};
    }
    constexpr std::size_t part_size = MeshPart::max_triangles / 2;
    const std::size_t parts = count <= MeshPart::max_triangles ? 1 : (count + part_size - 1) / part_size;
    std::vector<PlacedTriangle> placed(count);
    for (std::uint32_t triangle = 0; triangle < count; ++triangle) {
        const TrianglePoints points = triangle_points(data, triangle);
        // The middle of its box is the same for both halves of a quad, which then stay together.
        const glm::vec3 low = glm::min(points[0], glm::min(points[1], points[2]));
        const glm::vec3 high = glm::max(points[0], glm::max(points[1], points[2]));
        placed[triangle] = {low * 0.5F + high * 0.5F, triangle};
    }
    std::vector<std::uint32_t> part_of(count);
    assign_parts(placed, 0, static_cast<std::uint32_t>(parts), part_of);
    std::vector<std::vector<std::uint32_t>> lists(parts);
    for (std::uint32_t triangle = 0; triangle < count; ++triangle) {
        lists[part_of[triangle]].push_back(triangle);
    }
    return lists;
}

Bounds bounds_of_points(std::span<const glm::vec3> points) {
    Bounds bounds;
    for (const glm::vec3 point : points) {
        bounds.include(point);
    }
    return bounds;
}

void measure_joints(Mesh::Body& body) {
    std::map<std::uint32_t, Bounds> by_joint;
    for (const PartArrays& part : body.arrays) {
        for (const std::uint32_t source : part.sources) {
            const Influences influences = Influences::of(body.data.joints[source]);
            for (std::size_t slot = 0; slot < 4 && influences.weights[slot] > 0; ++slot) {
                by_joint[influences.joints[slot]].include(body.data.positions[source]);
            }
        }
    }
    for (const auto& [joint, bounds] : by_joint) {
        body.joint_bounds.push_back({joint, bounds});
        if (joint != no_joint) {
            body.joint_count = static_cast<int>(joint) + 1;
        }
    }
}

}  // namespace

Mesh::Mesh(MeshData data) {
    check_mesh_data(data);
    auto body = std::make_shared<Body>();
    for (const std::vector<std::uint32_t>& triangles : split_into_parts(data)) {
        body->arrays.push_back(build_part(data, triangles));
    }
    for (const PartArrays& part : body->arrays) {
        const Bounds bounds = bounds_of_points(part.positions);
        body->parts.push_back({{part.positions, part.normals, part.uvs, part.colors, part.indices}, bounds});
        body->bounds.include(bounds);
    }
    for (const MorphTarget& target : data.targets) {
        body->morph_bounds.push_back(bounds_of_points(target.positions));
    }
    body->data = std::move(data);
    if (!body->data.joints.empty()) {
        measure_joints(*body);
    }
    body_ = std::move(body);
}

const MeshData& Mesh::data() const {
    static const MeshData nothing;
    return body_ != nullptr ? body_->data : nothing;
}

Bounds Mesh::bounds() const {
    return body_ != nullptr ? body_->bounds : Bounds{};
}

std::size_t Mesh::triangle_count() const {
    return corner_count(data()) / 3;
}

std::span<const glm::vec3> Mesh::Body::hull_normals(std::size_t part) const {
    std::call_once(hull_once_, [this] {
        const std::vector<glm::vec3> means = mean_face_normals(data);
        hull_normals_.resize(arrays.size());
        for (std::size_t index = 0; index < arrays.size(); ++index) {
            const PartArrays& from = arrays[index];
            std::vector<glm::vec3>& normals = hull_normals_[index];
            normals.resize(from.sources.size() + deform_block_size, glm::vec3(0));
            for (std::size_t vertex = 0; vertex < from.sources.size(); ++vertex) {
                const glm::vec3 mean = means[from.sources[vertex]];
                normals[vertex] = mean == glm::vec3(0) ? from.normals[vertex] : mean;
            }
        }
    });
    return std::span(hull_normals_[part]).first(arrays[part].sources.size());
}

}  // namespace rr
