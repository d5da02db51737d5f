#include <retroraster/kit/pose.hpp>

#include <algorithm>
#include <cmath>

#include <retroraster/fail.hpp>

#include "kit/animation/deformed_bounds.hpp"
#include "kit/animation/model_checks.hpp"
#include "kit/animation/tracks.hpp"
#include "kit/vectors.hpp"

namespace rr {
namespace {

float checked_blend_weight(float weight) {
    if (!std::isfinite(weight)) {
        fail("a pose cannot blend by a weight of {}; give one from 0 to 1", weight);
    }
    return std::clamp(weight, 0.0F, 1.0F);
}

/// At a weight of 1, `value` is `target` to the bit.
template <typename Value>
void move_towards(Value& value, const Value& target, float weight) {
    if (weight == 1) {
        value = target;
    } else if constexpr (std::same_as<Value, glm::quat> || std::same_as<Value, Transform>) {
        value = blend(value, target, weight);
    } else {
        value += (target - value) * weight;
    }
}

/// The product of two matrices whose last rows are 0, 0, 0, 1.
glm::mat4 affine_product(const glm::mat4& outer, const glm::mat4& inner) {
    const auto turned = [&](int column) {
        return outer[0] * inner[column].x + outer[1] * inner[column].y + outer[2] * inner[column].z;
    };
    return {turned(0), turned(1), turned(2), turned(3) + outer[3]};
}

}  // namespace

Pose::Pose(const Model& model)
    : model_(&model),
      transforms_(model.nodes.size()),
      matrices_(model.nodes.size()),
      weight_starts_{0},
      selected_(model.nodes.size()) {
    check_nodes_and_skins(model);
    for (const Node& node : model.nodes) {
        weight_starts_.push_back(weight_starts_.back() + morph_weight_count(node));
    }
    weights_.resize(weight_starts_.back());
    for (const Clip& clip : model.clips) {
        check_tracks(clip, 0);
        check_track_times(clip);
    }
    reset();
}

void Pose::reset() {
    move_to_rest();
    update_matrices();
}

void Pose::play(const Clip& clip, double seconds, Playback playback) {
    check_tracks(clip, seconds);
    move_to_rest();
    apply(clip, seconds, {.playback = playback});
}

void Pose::blend(const Clip& clip, double seconds, const ClipBlend& how) {
    check_tracks(clip, seconds);
    const float weight = checked_blend_weight(how.weight);
    if (weight > 0) {
        apply(clip, seconds, {weight, how.playback, how.branch});
    }
}

void Pose::blend(const Pose& other, float weight, std::optional<int> branch) {
    if (other.model_ != model_ || other.weight_starts_ != weight_starts_) {
        fail("poses of different models cannot be blended; make both from one Model");
    }
    weight = checked_blend_weight(weight);
    select_branch(branch);
    for (std::size_t node = 0; weight > 0 && node < transforms_.size(); ++node) {
        if (selected_[node] != 0) {
            move_towards(transforms_[node], other.transforms_[node], weight);
            for (std::size_t index = weight_starts_[node]; index < weight_starts_[node + 1]; ++index) {
                move_towards(weights_[index], other.weights_[index], weight);
            }
        }
    }
    update_matrices(branch.value_or(0));
}

const Transform& Pose::transform(int node) const {
    check_node(node);
    return transforms_[node];
}

void Pose::set_transform(int node, const Transform& transform) {
    check_node(node);
    transforms_[node] = transform;
    update_matrices(node);
}

void Pose::set_transforms(std::span<const Transform> transforms) {
    if (transforms.size() != transforms_.size()) {
        fail("the pose has {} nodes, but was given {} transforms; give one for each", transforms_.size(),
             transforms.size());
    }
    std::ranges::copy(transforms, transforms_.begin());
    update_matrices();
}

std::span<const float> Pose::morph_weights(int node) const {
    check_node(node);
    return std::span(weights_).subspan(weight_starts_[node], weight_starts_[node + 1] - weight_starts_[node]);
}

void Pose::set_morph_weight(int node, int target, float weight) {
    const std::size_t count = morph_weights(node).size();
    if (target < 0 || static_cast<std::size_t>(target) >= count) {
        fail("node {} has no morph target {}; it has {}", node, target, count);
    }
    if (!std::isfinite(weight)) {
        fail("morph target {} of node {} cannot have a weight of {}; give a finite one", target, node,
             weight);
    }
    weights_of(node)[target] = weight;
}

glm::mat4 Pose::attachment(int node, const Transform& placement) const {
    check_node(node);
    return affine_product(placement.matrix(), matrices_[node]);
}

glm::mat4 Pose::grip(int node, const Transform& placement) const {
    check_node(node);
    glm::mat4 unscaled = matrices_[node];
    for (int axis = 0; axis < 3; ++axis) {
        unscaled[axis] = glm::vec4(unit_or(glm::vec3(unscaled[axis]), glm::vec3(0)), 0);
    }
    return affine_product(placement.matrix(), unscaled);
}

Bounds Pose::bounds() const {
    check_nodes_and_skins(*model_);
    Bounds bounds;
    for (int index = 0; index < std::ssize(model_->nodes); ++index) {
        const Node& node = model_->nodes[index];
        const std::span<const float> weights = morph_weights(index);
        for (const ModelPart& part : node.parts) {
            const Mesh::Body* mesh = part.mesh.body();
            if (mesh != nullptr && node.skin && mesh->joint_count > 0) {
                const Skin& skin = model_->skins[*node.skin];
                bounds.include(skinned_bounds(*mesh, weights, [&](std::uint32_t joint) {
                    return attachment(skin.joints[joint]) * skin.inverse_binds[joint];
                }));
            } else if (mesh != nullptr) {
                bounds.include(morphed_bounds(*mesh, weights, mesh->bounds).transformed(matrices_[index]));
            }
        }
    }
    return bounds;
}

void Pose::check_node(int node) const {
    if (node < 0 || node >= std::ssize(transforms_)) {
        fail("the pose has no node {}; it has {}", node, transforms_.size());
    }
}

std::span<float> Pose::weights_of(std::size_t node) {
    return std::span(weights_).subspan(weight_starts_[node], weight_starts_[node + 1] - weight_starts_[node]);
}

void Pose::check_tracks(const Clip& clip, double seconds) const {
    if (!std::isfinite(seconds)) {
        fail("clip \"{}\" has no pose after {} seconds; give a finite time", clip.name, seconds);
    }
    for (const Track& track : clip.tracks) {
        check_track_node(clip, track, transforms_.size());
        check_track_size(clip, track, weight_starts_[track.node + 1] - weight_starts_[track.node]);
    }
}

std::optional<std::size_t> Pose::parent_of(std::size_t node) const {
    if (model_->nodes.size() != transforms_.size()) {
        fail("the model has {} nodes, but had {} when the pose was made; make a new pose",
             model_->nodes.size(), transforms_.size());
    }
    const std::optional<int> parent = model_->nodes[node].parent;
    if (parent && static_cast<std::size_t>(*parent) >= node) {
        check_nodes_and_skins(*model_);
    }
    return parent;
}

void Pose::select_branch(std::optional<int> branch) {
    std::ranges::fill(selected_, branch ? 0 : 1);
    if (branch) {
        check_node(*branch);
        selected_[*branch] = 1;
        for (std::size_t node = *branch + 1; node < selected_.size(); ++node) {
            const std::optional<std::size_t> parent = parent_of(node);
            selected_[node] = parent ? selected_[*parent] : 0;
        }
    }
}

void Pose::move_to_rest() {
    std::ranges::fill(weights_, 0.0F);
    for (std::size_t index = 0; index < std::min(transforms_.size(), model_->nodes.size()); ++index) {
        const Node& node = model_->nodes[index];
        transforms_[index] = node.transform;
        const std::span<float> weights = weights_of(index);
        std::copy_n(node.morph_weights.begin(), std::min(node.morph_weights.size(), weights.size()),
                    weights.begin());
    }
}

void Pose::apply(const Clip& clip, double seconds, const ClipBlend& how) {
    select_branch(how.branch);
    const auto time = static_cast<float>(time_within(clip, seconds, how.playback));
    for (const Track& track : clip.tracks) {
        if (selected_[track.node] == 0) {
            continue;
        }
        const TrackSample sample(track, time);
        Transform& transform = transforms_[track.node];
        if (track.property == Track::Property::rotation) {
            move_towards(transform.rotation, sample.rotation(), how.weight);
        } else if (track.property == Track::Property::morph_weights) {
            const std::span<float> weights = weights_of(track.node);
            for (std::size_t index = 0; index < weights.size(); ++index) {
                move_towards(weights[index], sample.number(index, weights.size()), how.weight);
            }
        } else {
            move_towards(track.property == Track::Property::scale ? transform.scale : transform.position,
                         sample.vector(), how.weight);
        }
    }
    update_matrices(how.branch.value_or(0));
}

void Pose::update_matrices(std::size_t first) {
    for (std::size_t node = first; node < matrices_.size(); ++node) {
        const std::optional<std::size_t> parent = parent_of(node);
        const glm::mat4 local = transforms_[node].matrix();
        matrices_[node] = parent ? affine_product(matrices_[*parent], local) : local;
    }
}

}  // namespace rr
