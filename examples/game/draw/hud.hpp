#pragma once

#include <string_view>

#include <retroraster/kit/scene.hpp>

#include "art/textures.hpp"
#include "rules/game.hpp"

namespace game {

/// The title, the score or the win screen, for a frame of `size` pixels.
void add_hud(rr::Scene& scene, const Game& game, const Textures& textures, rr::Size size,
             std::string_view console, std::string_view weather);

}  // namespace game
