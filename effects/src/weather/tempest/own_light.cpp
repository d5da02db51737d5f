#include "weather/tempest/own_light.hpp"

#include <algorithm>

#include <retroraster/kit/renderer.hpp>

#include "atmosphere/common/batch.hpp"
#include "kit/scene/excerpt.hpp"

namespace rr::fx::weather {
namespace {

bool is_daylight(const Light& light) {
    return light.kind == Light::Kind::directional;
}

bool gives_light(const Material& material) {
    return material.blending == Blending::add ||
           (material.emissive != Rgb8{} && material.emissive_strength > 0);
}

bool takes_light(const SceneShape& shape) {
    return shape.mesh || !shape.geometry.normals.empty();
}

bool takes_light(const SceneCards& /*cards*/) {
    return false;
}

}  // namespace

ImageView<const Rgba8> OwnLight::take(Renderer& renderer, const Scene& scene) {
    const Scene::Contents& all = scene.contents();
    if (std::ranges::all_of(scene.lights, is_daylight) && std::ranges::none_of(all.materials, gives_light)) {
        return {};
    }
    begin_excerpt(scene, excerpt_);
    std::erase_if(excerpt_.lights, is_daylight);
    excerpt_.ambient = excerpt_.background = {0, 0, 0};
    if (excerpt_.fog) {
        excerpt_.fog->color = {0, 0, 0};
    }
    Scene::Contents& picked = excerpt_.contents();
    for (SceneThing& thing : picked.things) {
        thing.shadow.reset();
        if (thing.outline) {
            thing.outline->color = {0, 0, 0};
        }
    }
    const auto pick = [&](const auto& items, auto& list) {
        for (const auto& item : items) {
            // The game's sky and its sun are part of the day.
            if (all.things[item.thing].layer < 0 ||
                (all.things[item.thing].layer == 0 && !all.materials[item.material].depth_test)) {
                continue;
            }
            Material& material = excerpt_item(scene, item, excerpt_, list);
            // What is unlit has the day painted on.
            if (!(material.lit && takes_light(item)) && material.blending != Blending::add) {
                material.brightness = 0;
            }
        }
    };
    pick(all.shapes, picked.shapes);
    pick(all.cards, picked.cards);

    const Size padded{renderer.size().width + static_cast<int>(atmos::widest_vector), renderer.size().height};
    if (picture_.size() != padded) {
        picture_ = Image<Rgba8>(padded);
    }
    renderer.render_aside(excerpt_, PixelBuffer::of(picture_));
    excerpt_.clear();
    return picture_.view().crop(renderer.view(scene).viewport());
}

}  // namespace rr::fx::weather
