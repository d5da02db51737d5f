#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "gx_emu/scenes/scene.hpp"

namespace rr::bench {

class SceneBuilder;

struct SceneRecipe {
    std::string_view name;
    void (*build)(SceneBuilder&);

    [[nodiscard]] Scene make(Size size, std::uint32_t seed) const;
};

/// The five by which speed is judged.
std::span<const SceneRecipe> main_scenes();
/// What GameCube effects lean on.
std::span<const SceneRecipe> effect_scenes();
/// Each stresses one thing: the fixed cost of a frame, clipping, or texture updates.
std::span<const SceneRecipe> extreme_scenes();

/// Any of the above. Throws Error if there is none of that name.
const SceneRecipe& scene_named(std::string_view name);

}  // namespace rr::bench
