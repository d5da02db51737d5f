// A glTF's scene as a Model: its nodes and skins, and the order in which the other parts are read.

#include <algorithm>

#include <glm/gtc/quaternion.hpp>

#include "assets/gltf/accessors.hpp"
#include "assets/gltf/node_tree.hpp"
#include "assets/gltf/readers.hpp"
#include "kit/mesh/mesh_body.hpp"

namespace rr::assets {
namespace {

Transform transform_of(const tinygltf::Node& node) {
    if (const std::vector<double>& numbers = node.matrix; !numbers.empty()) {
        if (numbers.size() != 16) {
            fail("a matrix has {} numbers instead of 16; export it again", numbers.size());
        }
        glm::mat4 matrix;
        for (int column = 0; column < 4; ++column) {
            const auto first = numbers.begin() + 4 * column;
            matrix[column] = vector_or({first, first + 4}, glm::vec4(0), "matrix");
        }
        return Transform::of(matrix);
    }
    const glm::vec4 rotation = vector_or(node.rotation, glm::vec4(0, 0, 0, 1), "rotation");
    return {vector_or(node.translation, glm::vec3(0), "translation"),
            glm::normalize(glm::quat(rotation.w, rotation.x, rotation.y, rotation.z)),
            vector_or(node.scale, glm::vec3(1), "scale")};
}

Skin skin_of(const Document& document, int index, const NodePlaces& places) {
    const tinygltf::Skin& given = document.json().skins[index];
    Skin skin;
    for (const int joint : given.joints) {
        skin.joints.push_back(*places[joint]);
    }
    if (given.inverseBindMatrices != -1) {
        skin.inverse_binds = read_elements<glm::mat4>(document, given.inverseBindMatrices);
        if (skin.inverse_binds.size() < skin.joints.size()) {
            fail("skin {} has {} joints, but {} inverse bind matrices; export it again", index,
                 skin.joints.size(), skin.inverse_binds.size());
        }
    }
    skin.inverse_binds.resize(skin.joints.size(), glm::mat4(1));
    return skin;
}

std::vector<float> rest_weights(const std::vector<double>& given, const std::vector<ModelPart>& parts) {
    std::size_t count = 0;
    for (const ModelPart& part : parts) {
        count = std::max(count, part.mesh.data().targets.size());
    }
    std::vector<float> weights(count);
    for (std::size_t i = 0; i < std::min(count, given.size()); ++i) {
        weights[i] = vector_or({given[i]}, glm::vec<1, float>(0), "morph weight").x;
    }
    return weights;
}

/// Gives the nodes that are shown their parts and morph weights.
void attach_meshes(const Document& document, const std::vector<TreeNode>& tree, Model& model) {
    const tinygltf::Model& json = document.json();
    std::vector<bool> wanted(json.meshes.size());
    for (const TreeNode& node : tree) {
        if (const int mesh = json.nodes[node.source].mesh; node.shown && mesh != -1) {
            const std::vector<tinygltf::Primitive>& primitives = listed(json.meshes, mesh, "mesh").primitives;
            document.loading().reserve(primitives.size(), sizeof(ModelPart));
            wanted[mesh] = true;
        }
    }
    const std::vector<std::vector<ModelPart>> parts = read_meshes(document, wanted);
    for (std::size_t index = 0; index < tree.size(); ++index) {
        if (const tinygltf::Node& given = json.nodes[tree[index].source];
            tree[index].shown && given.mesh != -1) {
            Node& node = model.nodes[index];
            node.parts = parts[given.mesh];
            node.morph_weights = rest_weights(
                given.weights.empty() ? json.meshes[given.mesh].weights : given.weights, node.parts);
            document.loading().reserve(node.morph_weights.size(), sizeof(float));
        }
    }
}

void attach_skins(const Document& document, const std::vector<TreeNode>& tree, const NodePlaces& places,
                  Model& model) {
    std::map<int, int> skin_places;
    for (std::size_t index = 0; index < tree.size(); ++index) {
        const int given = document.json().nodes[tree[index].source].skin;
        if (!tree[index].shown || given == -1) {
            continue;
        }
        const auto [entry, is_new] = skin_places.try_emplace(given, static_cast<int>(model.skins.size()));
        if (is_new) {
            model.skins.push_back(skin_of(document, given, places));
        }
        Node& node = model.nodes[index];
        node.skin = entry->second;
        const auto joints = static_cast<int>(model.skins[entry->second].joints.size());
        for (const ModelPart& part : node.parts) {
            if (const int needed = part.mesh.body()->joint_count; needed > joints) {
                fail("a vertex refers to joint {}, but skin {} has {} of them; export it again", needed - 1,
                     given, joints);
            }
        }
    }
}

}  // namespace

Model read_gltf(Bytes bytes, Loading& loading) {
    const Document document(bytes, loading);
    const std::vector<TreeNode> tree = scene_nodes(document.json());

    Model model;
    NodePlaces places(document.json().nodes.size());
    std::vector<glm::mat4> matrices;
    std::vector<PlacedNode> shown;
    for (const TreeNode& entry : tree) {
        const tinygltf::Node& given = document.json().nodes[entry.source];
        places[entry.source] = static_cast<int>(model.nodes.size());
        const Node& node =
            model.nodes.emplace_back(Node{.name = given.name,
                                          .parent = entry.parent ? places[*entry.parent] : std::nullopt,
                                          .transform = transform_of(given)});
        matrices.push_back(node.parent ? matrices[*node.parent] * node.transform.matrix()
                                       : node.transform.matrix());
        if (entry.shown) {
            shown.push_back({&given, matrices.back()});
        }
    }
    attach_meshes(document, tree, model);
    attach_skins(document, tree, places, model);
    model.clips = read_clips(document, places, model.nodes);
    model.cameras = read_cameras(document, shown);
    model.lights = read_lights(document, shown);
    // Last, so that a bad file is refused before its images are decoded.
    model.materials = read_materials(document);
    return model;
}

}  // namespace rr::assets
