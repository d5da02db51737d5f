#pragma once

#include <retroraster/kit/texture.hpp>

namespace game {

/// Every picture in the game. The pale ones take their hue from vertex colours.
struct Textures {
    rr::Texture grass, fringe, cliff, sand, cobbles, planks, masonry, leaves, frond, ripples, foam;
    rr::Texture plants;  ///< Four side by side: a tuft, and three flowers.
    rr::Texture cloud, glow, sparkle, puff, face, star, logo;
};

Textures paint_textures();

}  // namespace game
