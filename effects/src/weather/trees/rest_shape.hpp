#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include <retroraster/kit/pose.hpp>

namespace rr::fx::weather {

/// One mesh of a model, as it stands at rest in the model's space.
struct RestPart {
    int node;
    const ModelPart* source;
    const MeshData* data;
    const Skin* skin;  ///< Null if its node alone places it.
    std::vector<glm::vec3> positions{};
    std::vector<float> areas{};  ///< Each vertex has a third of each of its triangles.
    std::vector<std::array<std::uint32_t, 3>> triangles{};

    /// Calls `visit(node, share)` for each node that moves a vertex.
    void for_each_mover(std::size_t vertex, const auto& visit) const {
        if (skin == nullptr) {
            visit(node, 1.0F);
            return;
        }
        const JointWeights& bound = data->joints[vertex];
        float total = 0;
        for (const float weight : bound.weights) {
            total += weight > 0 ? weight : 0;
        }
        for (std::size_t slot = 0; slot < bound.weights.size(); ++slot) {
            if (bound.weights[slot] > 0) {
                visit(skin->joints[bound.joints[slot]], bound.weights[slot] / total);
            }
        }
    }
};

/// It points into the model.
struct RestShape {
    /// Throws Error if the model is not sound, or has no surface.
    explicit RestShape(const Model& model);

    [[nodiscard]] float height() const { return bounds.high.y - bounds.low.y; }

    Pose pose;
    std::vector<RestPart> parts;  ///< In the model's order, without the empty ones.
    Bounds bounds;
    float area = 0;
};

bool is_skinned(const Node& node, const ModelPart& part);

/// The model at rest, to be drawn without skinning. If its meshes were bound in another pose than that, it is
/// the model itself.
Model unskinned(const Model& model);

}  // namespace rr::fx::weather
