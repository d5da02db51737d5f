#include <retroraster/kit/model.hpp>

#include <algorithm>
#include <string>

#include <retroraster/fail.hpp>
#include <retroraster/kit/pose.hpp>

#include "kit/animation/deformer.hpp"
#include "kit/mesh/mesh_body.hpp"
#include "kit/vectors.hpp"

namespace rr {
namespace {

template <typename Named>
std::size_t index_by_name(const std::vector<Named>& items, std::string_view kind, std::string_view name) {
    const auto found = std::ranges::find(items, name, &Named::name);
    if (found != items.end()) {
        return found - items.begin();
    }
    constexpr std::size_t most_listed = 40;
    std::string names = items.empty() ? "none" : "";
    for (std::size_t index = 0; index < std::min(items.size(), most_listed); ++index) {
        names += fmt::format("{}\"{}\"", index == 0 ? "" : ", ", items[index].name);
    }
    if (items.size() > most_listed) {
        names += fmt::format(" and {} more", items.size() - most_listed);
    }
    fail("the model has no {} named \"{}\"; it has {}", kind, name, names);
}

/// Visits every vertex, unless the mesh's own box will do.
Bounds tight_bounds(const Mesh::Body& mesh, const Deformation& deformation, const glm::mat4& matrix) {
    const auto along_an_axis = [&](int column) {
        return std::ranges::count(std::array{matrix[column].x, matrix[column].y, matrix[column].z}, 0.0F) >=
               2;
    };
    if (deformation.joints.empty() && deformation.morph_weights.empty() && along_an_axis(0) &&
        along_an_axis(1) && along_an_axis(2)) {
        return mesh.bounds.transformed(matrix);
    }
    const Deformer deformer(Isa::best);
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> normals;
    Bounds bounds;
    for (std::size_t part = 0; part < mesh.parts.size(); ++part) {
        const std::size_t count = mesh.parts[part].geometry.positions.size();
        positions.resize(count + Deformer::slack);
        normals.resize(count + Deformer::slack);
        deformer.deform(mesh, part, deformation, positions, normals);
        for (const glm::vec3 position : std::span(positions).first(count)) {
            bounds.include(transform_point(matrix, position));
        }
    }
    return bounds;
}

}  // namespace

int Model::node(std::string_view name) const {
    return static_cast<int>(index_by_name(nodes, "node", name));
}

const Clip& Model::clip(std::string_view name) const {
    return clips[index_by_name(clips, "clip", name)];
}

Material& Model::material(std::string_view name) {
    return materials[index_by_name(materials, "material", name)].material;
}

Bounds Model::bounds() const {
    const Pose rest(*this);
    Bounds bounds;
    std::vector<glm::mat4> joints;
    for (int index = 0; index < std::ssize(nodes); ++index) {
        const Node& owner = nodes[index];
        joints.clear();
        if (owner.skin) {
            const Skin& skin = skins[*owner.skin];
            for (const int joint : skin.joints) {
                joints.push_back(rest.matrices()[joint] * skin.inverse_binds[joints.size()]);
            }
        }
        for (const ModelPart& part : owner.parts) {
            const Mesh::Body* mesh = part.mesh.body();
            if (mesh != nullptr && owner.skin && mesh->joint_count > 0) {
                bounds.include(tight_bounds(*mesh, {joints, rest.morph_weights(index)}, glm::mat4(1)));
            } else if (mesh != nullptr) {
                bounds.include(tight_bounds(*mesh, {{}, rest.morph_weights(index)}, rest.matrices()[index]));
            }
        }
    }
    return bounds;
}

std::size_t Model::triangle_count() const {
    std::size_t count = 0;
    for (const Node& owner : nodes) {
        for (const ModelPart& part : owner.parts) {
            count += part.mesh.triangle_count();
        }
    }
    return count;
}

}  // namespace rr
