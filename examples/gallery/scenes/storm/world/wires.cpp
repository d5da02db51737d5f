#include "scenes/storm/world/wires.hpp"

namespace gallery::storm {

void Wires::add_to(rr::Scene& scene, std::span<const Wire> wires, const rr::View& view,
                   const rr::Material& material, const rr::Style& style) {
    constexpr int lengths = 10;
    constexpr float thickness = 0.018F;
    positions_.clear();
    colors_.clear();
    indices_.clear();
    for (const Wire& wire : wires) {
        for (int joint = 0; joint <= lengths; ++joint) {
            const vec3 point = hanging(wire.from, wire.to, wire.sag, ratio(joint, lengths));
            const vec3 along = hanging(wire.from, wire.to, wire.sag, ratio(joint + 1, lengths)) - point;
            const vec3 across = glm::cross(view.eye() - point, along);
            const float width = std::max(thickness, view.pixel_size(std::abs(view.depth_of(point))));
            const vec3 edge = across * (width / 2 / (glm::length(across) + 1e-6F));
            const int first = static_cast<int>(positions_.size());
            positions_.insert(positions_.end(), {point + edge, point - edge});
            // What is drawn too wide is drawn paler.
            colors_.insert(colors_.end(), 2,
                           to_rgba8(glm::mix(hex(0x78848C), hex(0x242828), thickness / width)));
            for (const int corner : {-2, -1, 0, 0, -1, 1}) {
                if (joint > 0) {
                    indices_.push_back(static_cast<std::uint16_t>(first + corner));
                }
            }
        }
    }
    normals_.assign(positions_.size(), -view.forward());
    scene.add(rr::Geometry{positions_, normals_, {}, colors_, indices_}, material, {}, style);
}

}  // namespace gallery::storm
