#pragma once

#include "kit/scene/contents.hpp"

namespace rr {

/// Makes `excerpt` a scene with the camera, light and things of `whole`, but as yet none of their shapes.
inline void begin_excerpt(const Scene& whole, Scene& excerpt) {
    excerpt.clear();
    excerpt.camera = whole.camera;
    excerpt.viewport = whole.viewport;
    excerpt.canvas = whole.canvas;
    excerpt.ambient = whole.ambient;
    excerpt.lights = whole.lights;
    excerpt.fog = whole.fog;
    excerpt.contents().things = whole.contents().things;
}

/// Adds a SceneShape or SceneCards of `whole` to `list`, which is the excerpt's, in their order. It goes on
/// using the arrays of `whole`. Returns its material, which is a copy.
template <typename Item>
Material& excerpt_item(const Scene& whole, const Item& item, Scene& excerpt, std::vector<Item>& list) {
    std::vector<Material>& materials = excerpt.contents().materials;
    list.push_back(item);
    list.back().material = materials.size();
    return materials.emplace_back(whole.contents().materials[item.material]);
}

}  // namespace rr
