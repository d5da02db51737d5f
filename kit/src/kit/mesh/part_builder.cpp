#include "kit/mesh/part_builder.hpp"

#include <algorithm>

#include "kit/mesh/first_seen.hpp"
#include "kit/mesh/triangles.hpp"
#include "kit/vectors.hpp"

namespace rr {
namespace {

struct PartVertex {
    static constexpr std::uint32_t own_normal = 0xFFFFFFFF;

    std::uint32_t source = 0;
    std::uint32_t face = own_normal;  ///< The triangle whose normal it has.
    glm::vec3 normal{};
};

PartVertex part_vertex(const MeshData& data, std::uint32_t triangle, std::size_t corner) {
    const std::uint32_t source = vertex_at(data, std::size_t{3} * triangle + corner);
    const glm::vec3 none(0);
    const glm::vec3 own = data.normals.empty() ? none : unit_or(data.normals[source], none);
    return own == none ? PartVertex{source, triangle, face_normal(triangle_points(data, triangle))}
                       : PartVertex{source, PartVertex::own_normal, own};
}

template <typename Value>
Value value_or_default(const std::vector<Value>& values, std::uint32_t index) {
    return values.empty() ? Value{} : values[index];
}

glm::vec2 finite_uv(const MeshData& data, std::uint32_t source) {
    const glm::vec2 uv = value_or_default(data.uvs, source);
    return {std::isfinite(uv.x) ? uv.x : 0, std::isfinite(uv.y) ? uv.y : 0};
}

glm::vec3 normal_offset(const MeshData& data, const PartVertex& vertex, const MorphTarget& target) {
    if (vertex.face != PartVertex::own_normal) {
        return face_normal_offset(data, vertex.face, target);
    }
    const glm::vec3 offset = value_or_default(target.normals, vertex.source);
    return is_finite(offset) ? offset : glm::vec3(0);
}

bool same_vertex(const MeshData& data, const PartVertex& a, const PartVertex& b) {
    if (a.source == b.source && a.face == b.face) {
        return true;
    }
    const auto same_in = [&](const auto& values) {
        return values.empty() || values[a.source] == values[b.source];
    };
    return a.normal == b.normal && same_in(data.positions) &&
           finite_uv(data, a.source) == finite_uv(data, b.source) && same_in(data.colors) &&
           same_in(data.joints) && std::ranges::all_of(data.targets, [&](const MorphTarget& target) {
               return same_in(target.positions) &&
                      normal_offset(data, a, target) == normal_offset(data, b, target);
           });
}

/// Fills `indices`, and returns the distinct vertices in order of first use.
std::vector<PartVertex> weld_corners(const MeshData& data, std::span<const std::uint32_t> triangles,
                                     std::vector<std::uint16_t>& indices) {
    std::vector<PartVertex> vertices;
    vertices.reserve(3 * triangles.size());
    indices.reserve(3 * triangles.size());
    FirstSeen seen(3 * triangles.size());
    for (const std::uint32_t triangle : triangles) {
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const PartVertex vertex = part_vertex(data, triangle, corner);
            const glm::vec3 at = data.positions[vertex.source];
            const glm::vec2 uv = finite_uv(data, vertex.source);
            const std::uint32_t hash =
                hash_floats({at.x, at.y, at.z, vertex.normal.x, vertex.normal.z, uv.x, uv.y},
                            std::bit_cast<std::uint32_t>(value_or_default(data.colors, vertex.source)));
            const auto next = static_cast<std::uint32_t>(vertices.size());
            const std::uint32_t index = seen.find_or_add(
                hash, next, [&](std::uint32_t other) { return same_vertex(data, vertex, vertices[other]); });
            if (index == next) {
                vertices.push_back(vertex);
            }
            indices.push_back(static_cast<std::uint16_t>(index));
        }
    }
    return vertices;
}

void sort_by_joints(const MeshData& data, std::vector<PartVertex>& vertices,
                    std::vector<std::uint16_t>& indices) {
    std::vector<std::pair<std::array<std::uint32_t, 4>, std::size_t>> order;
    order.reserve(vertices.size());
    for (const PartVertex& vertex : vertices) {
        order.emplace_back(Influences::of(data.joints[vertex.source]).joints, order.size());
    }
    std::ranges::sort(order);
    const std::vector<PartVertex> unsorted = vertices;
    std::vector<std::uint16_t> places(vertices.size());
    for (std::size_t place = 0; place < order.size(); ++place) {
        vertices[place] = unsorted[order[place].second];
        places[order[place].second] = static_cast<std::uint16_t>(place);
    }
    for (std::uint16_t& index : indices) {
        index = places[index];
    }
}

void set_block_lane(BlockVertices& block, std::size_t lane, glm::vec3 position, glm::vec3 normal) {
    for (int axis = 0; axis < 3; ++axis) {
        block.positions[axis][lane] = position[axis];
        block.normals[axis][lane] = normal[axis];
    }
}

void add_block_joints(const MeshData& data, std::span<const PartVertex> block, DeformLayout& layout) {
    const auto first = std::ssize(layout.joints);
    for (std::size_t lane = 0; lane < block.size(); ++lane) {
        const Influences influences = Influences::of(data.joints[block[lane].source]);
        for (std::size_t slot = 0; slot < 4 && influences.weights[slot] > 0; ++slot) {
            const auto entry =
                std::find(layout.joints.begin() + first, layout.joints.end(), influences.joints[slot]) -
                layout.joints.begin();
            if (entry == std::ssize(layout.joints)) {
                layout.joints.push_back(influences.joints[slot]);
                layout.weights.emplace_back();
            }
            layout.weights[entry].weights[lane] += influences.weights[slot];
        }
    }
}

/// A target that leaves the block alone costs it nothing.
void add_block_targets(const MeshData& data, std::span<const PartVertex> block, DeformLayout& layout) {
    for (std::uint32_t index = 0; index < data.targets.size(); ++index) {
        const MorphTarget& target = data.targets[index];
        BlockVertices offsets;
        for (std::size_t lane = 0; lane < block.size(); ++lane) {
            set_block_lane(offsets, lane, value_or_default(target.positions, block[lane].source),
                           normal_offset(data, block[lane], target));
        }
        if (offsets != BlockVertices{}) {
            layout.targets.push_back(index);
            layout.offsets.push_back(offsets);
        }
    }
}

DeformLayout deform_layout(const MeshData& data, std::span<const PartVertex> vertices) {
    DeformLayout layout;
    for (std::size_t first = 0; first < vertices.size(); first += deform_block_size) {
        const auto block = vertices.subspan(first, std::min(deform_block_size, vertices.size() - first));
        BlockVertices& planes = layout.vertices.emplace_back();
        for (std::size_t lane = 0; lane < block.size(); ++lane) {
            set_block_lane(planes, lane, data.positions[block[lane].source], block[lane].normal);
        }
        if (!data.joints.empty()) {
            add_block_joints(data, block, layout);
        }
        add_block_targets(data, block, layout);
        layout.blocks.push_back({static_cast<std::uint32_t>(layout.joints.size()),
                                 static_cast<std::uint32_t>(layout.targets.size())});
    }
    return layout;
}

}  // namespace

Influences Influences::of(const JointWeights& given) {
    double total = 0;
    for (const float weight : given.weights) {
        total += std::max(weight, 0.0F);
    }
    if (total == 0) {
        return {.weights = {1, 0, 0, 0}};
    }
    Influences result;
    std::size_t count = 0;
    for (std::size_t slot = 0; slot < 4; ++slot) {
        const auto weight = static_cast<float>(given.weights[slot] / total);
        if (weight > 0) {
            std::size_t place = count++;
            for (; place > 0 && result.joints[place - 1] > given.joints[slot]; --place) {
                result.joints[place] = result.joints[place - 1];
                result.weights[place] = result.weights[place - 1];
            }
            result.joints[place] = given.joints[slot];
            result.weights[place] = weight;
        }
    }
    return result;
}

PartArrays build_part(const MeshData& data, std::span<const std::uint32_t> triangles) {
    PartArrays part;
    std::vector<PartVertex> vertices = weld_corners(data, triangles, part.indices);
    if (!data.joints.empty()) {
        sort_by_joints(data, vertices, part.indices);
    }
    const auto fill = [&](auto& values, const auto& value_of) {
        values.resize(vertices.size());
        std::ranges::transform(vertices, values.begin(), value_of);
    };
    fill(part.sources, [](const PartVertex& vertex) { return vertex.source; });
    fill(part.positions, [&](const PartVertex& vertex) { return data.positions[vertex.source]; });
    fill(part.normals, [](const PartVertex& vertex) { return vertex.normal; });
    if (!data.uvs.empty()) {
        fill(part.uvs, [&](const PartVertex& vertex) { return finite_uv(data, vertex.source); });
    }
    if (!data.colors.empty()) {
        fill(part.colors, [&](const PartVertex& vertex) { return data.colors[vertex.source]; });
    }
    if (!data.joints.empty() || !data.targets.empty()) {
        part.deform = deform_layout(data, vertices);
    }
    return part;
}

}  // namespace rr
