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
/// Each stresses one thing: the fixed cost of a frame or of a draw, lines, points, clipping or texture
/// updates.
std::span<const SceneRecipe> extreme_scenes();
/// The other kinds of primitive.
std::span<const SceneRecipe> primitive_scenes();
/// From one small triangle to a million, each with ten times those of the one before.
std::span<const SceneRecipe> triangle_count_scenes();

/// Any of the above. Throws Error if there is none of that name.
const SceneRecipe& scene_named(std::string_view name);

}  // namespace rr::bench
