#include "weather/wetness/shelters.hpp"

#include <algorithm>
#include <bit>

#include <glm/common.hpp>

#include "kit/scene/excerpt.hpp"
#include "weather/wetness/substances.hpp"

namespace rr::fx::weather {
namespace {

/// What blends by a rough texture is more likely hair or leaves than a pane, and what is unlit a glow or a
/// mist.
bool is_pane(const Material& material) {
    return material.blending == Blending::alpha && material.lit &&
           (!material.map.texture || substance_of(material, false) == Substance::vehicle);
}

bool keeps_rain_off(const Material& material, const SceneThing& thing) {
    return thing.layer >= 0 && thing.tint.a == 255 && material.depth_test && !material.decal &&
           (is_solid(material.blending) || is_pane(material)) &&
           substance_of(material, false) != Substance::plant;
}

/// It would walk about with a dry patch beneath it.
bool is_character(const SceneShape& shape, const Bounds& in_world) {
    constexpr float longest = 4;
    const glm::vec3 size = in_world.high - in_world.low;
    return !shape.joints.empty() && std::max(size.x, size.z) < longest;
}

}  // namespace

void Shelters::find(const Scene& scene, std::span<const std::uint32_t> left_out) {
    const Scene::Contents& contents = scene.contents();
    shelters_.clear();
    for (std::size_t index = 0; index < contents.shapes.size(); ++index) {
        const SceneShape& shape = contents.shapes[index];
        const SceneThing& thing = contents.things[shape.thing];
        if (keeps_rain_off(contents.materials[shape.material], thing) &&
            !(thing.named && std::ranges::binary_search(left_out, thing.id))) {
            const bool rigid = shape.mesh && shape.joints.empty() && shape.morph_weights.empty();
            const Bounds bounds = (rigid ? shape.mesh.bounds() : shape.bounds).transformed(shape.to_world);
            if (!is_character(shape, bounds)) {
                shelters_.push_back({index, bounds});
            }
        }
    }
}

std::uint64_t Shelters::fingerprint(glm::vec3 eye, float radius, float step) const {
    std::uint64_t sum = 0;
    for (const auto& [shape, bounds] : shelters_) {
        const glm::vec3 gap = glm::max(bounds.low - eye, eye - bounds.high);
        if (std::max(gap.x, gap.z) < radius) {
            std::uint64_t hash = 1;
            for (const glm::vec3 corner : {glm::round(bounds.low / step), glm::round(bounds.high / step)}) {
                for (int axis = 0; axis < 3; ++axis) {
                    hash = std::rotl(
                        (hash + std::bit_cast<std::uint32_t>(corner[axis] + 0.0F)) * 0x9E3779B97F4A7C15, 29);
                }
            }
            sum += hash;
        }
    }
    return sum;
}

const Scene& Shelters::excerpt_of(const Scene& scene) {
    begin_excerpt(scene, excerpt_);
    for (const Shelter& shelter : shelters_) {
        Material& material =
            excerpt_item(scene, scene.contents().shapes[shelter.shape], excerpt_, excerpt_.contents().shapes);
        material.blending = is_solid(material.blending) ? material.blending : Blending::opaque;
    }
    return excerpt_;
}

}  // namespace rr::fx::weather
