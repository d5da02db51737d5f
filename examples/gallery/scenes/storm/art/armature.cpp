#include "scenes/storm/art/armature.hpp"

namespace gallery::storm {

rr::JointWeights Stem::weights_at(float along) const {
    // Two joints share the surface evenly at the pivot between them. The base has all of it at the start.
    const float place = std::clamp(along, 0.0F, 1.0F) * static_cast<float>(count);
    const int joint = std::min(nearest(place), count - 1);
    const float share = std::min(joint == 0 ? 2 * place : place + 0.5F - static_cast<float>(joint), 1.0F);
    return {{static_cast<std::uint16_t>(first + joint),
             static_cast<std::uint16_t>(joint == 0 ? base : first + joint - 1)},
            {share, 1 - share}};
}

rr::Model Armature::skin(const Workbench& bench, const Materials& materials) const {
    rr::Model model = model_of(bench, materials);
    model.nodes.resize(pivots_.size());
    model.nodes[0].skin = 0;
    rr::Skin& skin = model.skins.emplace_back();
    for (const auto& [parent, pivot] : pivots_) {
        if (const std::size_t joint = skin.joints.size(); joint > 0) {
            model.nodes[joint] = {.parent = parent, .transform = {pivot - pivots_[parent].second}};
        }
        skin.joints.push_back(static_cast<int>(skin.joints.size()));
        skin.inverse_binds.push_back(rr::Transform{-pivot}.matrix());
    }
    return model;
}

rr::Model model_of(const Workbench& bench, const Materials& materials) {
    rr::Model model{.nodes = {{}}};
    for (const auto& [stuff, mesh] : bench.finish().parts) {
        model.nodes[0].parts.push_back({mesh, static_cast<int>(model.materials.size())});
        model.materials.push_back({.material = materials[stuff]});
    }
    return model;
}

}  // namespace gallery::storm
