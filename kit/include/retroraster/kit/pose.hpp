#pragma once

#include <span>
#include <vector>

#include <retroraster/kit/model.hpp>

namespace rr {

/// Where each node of a model is, and its morph weights. Many poses can share one model. Once made, a pose
/// allocates nothing.
class Pose {
public:
    /// At rest. The model must outlive the pose, stay where it is, and keep its nodes and skins. Throws Error
    /// if a node or skin refers to something that the model lacks.
    explicit Pose(const Model& model);
    explicit Pose(Model&&) = delete;

    [[nodiscard]] const Model& model() const { return *model_; }

    /// Back to rest.
    void reset();
    /// The pose of `clip` after `seconds`, looping. Nodes that it does not move go to rest.
    void play(const Clip& clip, double seconds);

    /// Within the parent.
    [[nodiscard]] const Transform& transform(int node) const;
    void set_transform(int node, const Transform& transform);
    [[nodiscard]] std::span<const float> morph_weights(int node) const;

    /// From each node's space to the model's.
    [[nodiscard]] std::span<const glm::mat4> matrices() const { return matrices_; }
    /// From a node's space to the world's, for a model at `placement`: the Style::parent of a held prop.
    [[nodiscard]] glm::mat4 attachment(int node, const Transform& placement = {}) const;
    /// Around all parts in this pose, in the model's space.
    [[nodiscard]] Bounds bounds() const;

private:
    const Model* model_;
    std::vector<Transform> transforms_;
    std::vector<glm::mat4> matrices_;
};

}  // namespace rr
