#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <retroraster/kit/model.hpp>

namespace rr {

/// What a clip does outside its length: repeats, or holds its first or last pose.
enum class Playback : std::uint8_t { loop, once };

/// How a clip is laid over a pose.
struct ClipBlend {
    float weight = 1;  ///< From 0, no change, to 1.
    Playback playback = Playback::loop;
    std::optional<int> branch{};  ///< Only this node and those below it: a spine, for the upper body.
};

/// Where each node of a model is, and its morph weights. Many poses can share one model. Once made, a pose
/// allocates nothing, and several threads may read it at once. Calls throw Error if a node is not the
/// model's, a track does not fit its node, or a time or weight is not finite.
class Pose {
public:
    /// At rest. The model must outlive the pose, stay where it is, and keep its nodes and skins. Throws Error
    /// if a node, skin or clip refers to something that the model lacks.
    explicit Pose(const Model& model);
    explicit Pose(Model&&) = delete;

    [[nodiscard]] const Model& model() const { return *model_; }

    /// Back to rest.
    void reset();
    /// The pose of `clip` after `seconds`. Nodes that it does not move go to rest.
    void play(const Clip& clip, double seconds, Playback playback = Playback::loop);
    /// Moves towards the pose of `clip` after `seconds`. Nodes that it does not move stay as they are.
    void blend(const Clip& clip, double seconds, const ClipBlend& how = {});
    /// Moves `weight` of the way to another pose of the same model; with `branch`, only from that node down.
    void blend(const Pose& other, float weight, std::optional<int> branch = {});

    /// Within the parent.
    [[nodiscard]] const Transform& transform(int node) const;
    void set_transform(int node, const Transform& transform);
    /// One for each node. It is far quicker than setting many one by one.
    void set_transforms(std::span<const Transform> transforms);
    /// One for each morph target of the node's parts.
    [[nodiscard]] std::span<const float> morph_weights(int node) const;
    void set_morph_weight(int node, int target, float weight);

    /// From each node's space to the model's.
    [[nodiscard]] std::span<const glm::mat4> matrices() const { return matrices_; }
    /// From a node's space to the world's, for a model at `placement`: the Style::parent of a held prop.
    [[nodiscard]] glm::mat4 attachment(int node, const Transform& placement = {}) const;
    /// The same without the scales within the model, so a prop keeps its size on a rig in centimetres.
    [[nodiscard]] glm::mat4 grip(int node, const Transform& placement = {}) const;
    /// Around all parts in this pose, in the model's space. It visits no vertex, so it can be a little loose.
    [[nodiscard]] Bounds bounds() const;

private:
    void check_node(int node) const;
    [[nodiscard]] std::span<float> weights_of(std::size_t node);
    void check_tracks(const Clip& clip, double seconds) const;
    [[nodiscard]] std::optional<std::size_t> parent_of(std::size_t node) const;
    void select_branch(std::optional<int> branch);
    void move_to_rest();
    void apply(const Clip& clip, double seconds, const ClipBlend& how);
    void update_matrices(std::size_t first = 0);

    const Model* model_;
    std::vector<Transform> transforms_;
    std::vector<glm::mat4> matrices_;
    std::vector<float> weights_;              ///< Those of every node, end to end.
    std::vector<std::size_t> weight_starts_;  ///< Each node's place in them, and then their count.
    std::vector<std::uint8_t> selected_;      ///< The nodes that the blend in hand may change.
};

}  // namespace rr
