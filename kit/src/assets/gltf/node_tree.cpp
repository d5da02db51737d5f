#include "assets/gltf/node_tree.hpp"

#include <algorithm>

namespace rr::assets {
namespace {

std::vector<TreeNode> link_parents(const tinygltf::Model& json) {
    std::vector<TreeNode> nodes(json.nodes.size());
    for (int index = 0; index < static_cast<int>(nodes.size()); ++index) {
        nodes[index].source = index;
        for (const int child : json.nodes[index].children) {
            std::optional<int>& parent = listed(nodes, child, "node").parent;
            if (parent) {
                fail("node {} has two parents or is in a cycle, but nodes must form trees; export it again",
                     child);
            }
            parent = index;
        }
    }
    return nodes;
}

std::vector<int> depth_first_order(const tinygltf::Model& json, const std::vector<TreeNode>& nodes) {
    std::vector<int> pending;
    for (auto node = nodes.rbegin(); node != nodes.rend(); ++node) {
        if (!node->parent) {
            pending.push_back(node->source);
        }
    }
    std::vector<int> order;
    while (!pending.empty()) {
        const int index = order.emplace_back(pending.back());
        pending.pop_back();
        const std::vector<int>& children = json.nodes[index].children;
        pending.insert(pending.end(), children.rbegin(), children.rend());
    }
    if (order.size() != nodes.size()) {
        fail("its nodes form a cycle, in which one is its own ancestor; export it again");
    }
    return order;
}

}  // namespace

std::vector<TreeNode> scene_nodes(const tinygltf::Model& json) {
    std::vector<TreeNode> nodes = link_parents(json);
    const std::vector<int> order = depth_first_order(json, nodes);
    const bool has_scene = !json.scenes.empty();
    if (has_scene) {
        for (const int root :
             listed(json.scenes, json.defaultScene == -1 ? 0 : json.defaultScene, "scene").nodes) {
            listed(nodes, root, "node").shown = true;
        }
    }

    std::vector<int> kept(nodes.size());
    std::set<int> skins;
    for (const int index : order) {
        TreeNode& node = nodes[index];
        node.shown = node.shown || !has_scene || (node.parent && nodes[*node.parent].shown);
        if (const int skin = json.nodes[index].skin; node.shown && skin != -1 && skins.insert(skin).second) {
            for (const int joint : listed(json.skins, skin, "skin").joints) {
                listed(kept, joint, "node") = 1;
            }
        }
    }
    std::vector<TreeNode> result;
    for (auto index = order.rbegin(); index != order.rend(); ++index) {
        if (const TreeNode& node = nodes[*index]; node.shown || kept[*index] != 0) {
            result.push_back(node);
            kept[node.parent.value_or(*index)] = 1;
        }
    }
    std::ranges::reverse(result);
    return result;
}

}  // namespace rr::assets
