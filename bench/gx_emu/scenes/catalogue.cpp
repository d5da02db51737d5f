#include "gx_emu/scenes/catalogue.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "gx_emu/scenes/builder.hpp"

namespace rr::bench {

Scene SceneRecipe::make(Size size, std::uint32_t seed) const {
    SceneBuilder builder(size, seed);
    build(builder);
    return std::move(builder.scene());
}

const SceneRecipe& scene_named(std::string_view name) {
    for (const auto recipes :
         {main_scenes(), effect_scenes(), extreme_scenes(), primitive_scenes(), triangle_count_scenes()}) {
        if (const auto found = std::ranges::find(recipes, name, &SceneRecipe::name); found != recipes.end()) {
            return *found;
        }
    }
    throw Error("there is no scene named " + std::string(name));
}

}  // namespace rr::bench
