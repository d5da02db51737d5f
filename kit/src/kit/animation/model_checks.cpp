#include "kit/animation/model_checks.hpp"

#include <algorithm>
#include <cmath>

#include <retroraster/fail.hpp>

#include "kit/mesh/mesh_body.hpp"

namespace rr {
namespace {

bool is_index_below(int index, std::size_t count) {
    return index >= 0 && static_cast<std::size_t>(index) < count;
}

void check_model_skin(const Model& model, std::size_t index) {
    const Skin& skin = model.skins[index];
    if (skin.inverse_binds.size() < skin.joints.size()) {
        fail("skin {} has {} joints but {} inverse_binds; give one for each joint", index, skin.joints.size(),
             skin.inverse_binds.size());
    }
    for (const int joint : skin.joints) {
        if (!is_index_below(joint, model.nodes.size())) {
            fail("skin {} has node {} as a joint, but the model has {} nodes", index, joint,
                 model.nodes.size());
        }
    }
}

void check_model_node(const Model& model, std::size_t index) {
    const Node& node = model.nodes[index];
    if (node.parent && !is_index_below(*node.parent, index)) {
        fail("node {} (\"{}\") has node {} as its parent; a parent must come before its children", index,
             node.name, *node.parent);
    }
    if (node.skin && !is_index_below(*node.skin, model.skins.size())) {
        fail("node {} (\"{}\") uses skin {}, but the model has {} skins", index, node.name, *node.skin,
             model.skins.size());
    }
    for (const ModelPart& part : node.parts) {
        if (part.material && !is_index_below(*part.material, model.materials.size())) {
            fail("node {} (\"{}\") uses material {}, but the model has {} materials", index, node.name,
                 *part.material, model.materials.size());
        }
        if (node.skin && part.mesh &&
            part.mesh.body()->joint_count > std::ssize(model.skins[*node.skin].joints)) {
            fail("a mesh of node {} (\"{}\") has weight on joint {}, but its skin has {} joints", index,
                 node.name, part.mesh.body()->joint_count - 1, model.skins[*node.skin].joints.size());
        }
    }
}

}  // namespace

void check_nodes_and_skins(const Model& model) {
    for (std::size_t skin = 0; skin < model.skins.size(); ++skin) {
        check_model_skin(model, skin);
    }
    for (std::size_t node = 0; node < model.nodes.size(); ++node) {
        check_model_node(model, node);
    }
}

void check_track_node(const Clip& clip, const Track& track, std::size_t nodes) {
    if (!is_index_below(track.node, nodes)) {
        fail("track {} of clip \"{}\" moves node {}, but the model has {} nodes", &track - clip.tracks.data(),
             clip.name, track.node, nodes);
    }
}

void check_track_times(const Clip& clip) {
    for (const Track& track : clip.tracks) {
        if (!std::ranges::all_of(track.times, [](float time) { return std::isfinite(time); }) ||
            !std::ranges::is_sorted(track.times)) {
            fail("the times of track {} of clip \"{}\" must be finite and in rising order",
                 &track - clip.tracks.data(), clip.name);
        }
    }
}

std::size_t morph_weight_count(const Node& node) {
    std::size_t count = node.morph_weights.size();
    for (const ModelPart& part : node.parts) {
        count = std::max(count, part.mesh.data().targets.size());
    }
    return count;
}

}  // namespace rr
