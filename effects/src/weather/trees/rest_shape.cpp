#include "weather/trees/rest_shape.hpp"

#include <retroraster/fail.hpp>

#include "kit/mesh/mesh_body.hpp"
#include "kit/vectors.hpp"

namespace rr::fx::weather {
namespace {

void place_at_rest(RestPart& part, std::span<const glm::mat4> nodes) {
    std::vector<glm::mat4> movers(nodes.begin(), nodes.end());
    for (std::size_t joint = 0; part.skin != nullptr && joint < part.skin->joints.size(); ++joint) {
        movers[part.skin->joints[joint]] = nodes[part.skin->joints[joint]] * part.skin->inverse_binds[joint];
    }
    part.positions = part.data->positions;
    for (std::size_t vertex = 0; vertex < part.positions.size(); ++vertex) {
        const glm::vec3 bound = part.data->positions[vertex];
        part.for_each_mover(vertex, [&](int node, float share) {
            part.positions[vertex] += (transform_point(movers[node], bound) - bound) * share;
        });
    }
}

/// Returns the part's area.
float gather_triangles(RestPart& part) {
    const std::vector<std::uint32_t>& indices = part.data->indices;
    const auto corner = [&](std::uint32_t index) { return indices.empty() ? index : indices[index]; };
    const std::size_t corners = indices.empty() ? part.positions.size() : indices.size();
    part.areas.resize(part.positions.size());
    float total = 0;
    for (std::uint32_t first = 0; first + 2 < corners; first += 3) {
        const std::array triangle{corner(first), corner(first + 1), corner(first + 2)};
        const glm::vec3 start = part.positions[triangle[0]];
        const float area = glm::length(glm::cross(part.positions[triangle[1]] - start,
                                                  part.positions[triangle[2]] - start)) /
                           2;
        for (const std::uint32_t vertex : triangle) {
            part.areas[vertex] += area / 3;
        }
        part.triangles.push_back(triangle);
        total += area;
    }
    return total;
}

}  // namespace

RestShape::RestShape(const Model& model) : pose(model) {
    for (int index = 0; index < std::ssize(model.nodes); ++index) {
        const Node& node = model.nodes[index];
        for (const ModelPart& source : node.parts) {
            if (source.mesh.triangle_count() == 0) {
                continue;
            }
            RestPart part{index, &source, &source.mesh.data(),
                          is_skinned(node, source) ? &model.skins[*node.skin] : nullptr};
            place_at_rest(part, pose.matrices());
            area += gather_triangles(part);
            for (const glm::vec3 position : part.positions) {
                bounds.include(position);
            }
            parts.push_back(std::move(part));
        }
    }
    if (!(area > 0 && std::isfinite(area))) {
        fail("a tree's model has an area of {}; give it triangles of a finite size", area);
    }
}

bool is_skinned(const Node& node, const ModelPart& part) {
    return node.skin && part.mesh && part.mesh.body()->joint_count > 0;
}

Model unskinned(const Model& model) {
    const RestShape shape(model);
    const std::span<const glm::mat4> nodes = shape.pose.matrices();
    const float tolerance = 1e-4F * shape.bounds.radius();
    Model rigid{.materials = model.materials};
    for (const RestPart& part : shape.parts) {
        const Node& node = model.nodes[part.node];
        const Transform place =
            Transform::of(part.skin != nullptr ? nodes[part.skin->joints[0]] * part.skin->inverse_binds[0]
                                               : nodes[part.node]);
        const glm::mat4 matrix = place.matrix();
        const auto agree = [&](glm::vec3 bound, glm::vec3 at_rest) {
            return glm::distance(transform_point(matrix, bound), at_rest) <= tolerance;
        };
        if ((part.skin != nullptr && mirrors(matrix)) ||
            !std::ranges::equal(part.data->positions, part.positions, agree)) {
            return model;
        }
        rigid.nodes.push_back(
            {.transform = place, .parts = {*part.source}, .morph_weights = node.morph_weights});
    }
    return rigid;
}

}  // namespace rr::fx::weather
