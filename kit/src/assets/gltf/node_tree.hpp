#pragma once

#include <optional>
#include <vector>

#include "assets/gltf/document.hpp"

namespace rr::assets {

struct TreeNode {
    int source = 0;  ///< Among the file's nodes, as is `parent`.
    std::optional<int> parent{};
    bool shown = false;  ///< If not, it is outside the scene, and is kept only because a skin depends on it.
};

/// The nodes of the default scene, parents first. Without a default it is the first scene, and without scenes
/// it is every node. Throws Error if they do not form trees.
std::vector<TreeNode> scene_nodes(const tinygltf::Model& json);

}  // namespace rr::assets
