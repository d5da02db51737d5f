#include "atmosphere/frame/sky_matte.hpp"

#include <retroraster/kit/renderer.hpp>

#include "kit/scene/excerpt.hpp"

namespace rr::fx::atmos {
namespace {

/// A game's own sky is meant to be replaced, and a decal has a surface behind it.
bool shows_before_sky(const Material& material, const SceneThing& thing) {
    if (thing.layer < 0 || material.decal) {
        return false;
    }
    return material.depth_test ? !is_solid(blending_of(material, thing)) : thing.layer > 0;
}

}  // namespace

bool SkyMatte::take(Renderer& renderer, const Scene& scene) {
    const Scene::Contents& all = scene.contents();
    Scene::Contents& picked = excerpt_.contents();
    const auto pick = [&](const auto& items, auto& list) {
        for (const auto& item : items) {
            if (shows_before_sky(all.materials[item.material], all.things[item.thing])) {
                excerpt_item(scene, item, excerpt_, list);
                picked.things[item.thing].shadow.reset();
            }
        }
    };
    begin_excerpt(scene, excerpt_);
    pick(all.shapes, picked.shapes);
    pick(all.cards, picked.cards);
    picked.sprites = all.sprites;
    if (picked.materials.empty() && picked.sprites.empty()) {
        return false;
    }

    corner_ = renderer.view(scene).viewport().origin();
    matte_.reserve(renderer.size());
    excerpt_.background = {0, 0, 0};
    renderer.render_aside(excerpt_, PixelBuffer::of(matte_.on_black));
    excerpt_.background = {255, 255, 255};
    renderer.render_aside(excerpt_, PixelBuffer::of(matte_.on_white));
    excerpt_.clear();
    return true;
}

void SkyMatte::draw_band(const PrintBand& band) const {
    for (int y = band.top; y < band.bottom; ++y) {
        kernels_.lay_on_sky(matte_.row_from(corner_ + Point{0, y}), gain,
                            own_light.data() != nullptr ? own_light.row(y).data() : nullptr,
                            vista_.distances().limits.at(0, y), band.row(y), band.width);
    }
}

}  // namespace rr::fx::atmos
