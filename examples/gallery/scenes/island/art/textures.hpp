#pragma once

#include <retroraster/kit/texture.hpp>

namespace gallery::island {

// Each of these three tiles, and is nearly white: vertices give the colour.

rr::Texture sand_texture();
rr::Texture grass_texture();
rr::Texture rock_texture();

/// A soft white spot on black.
rr::Texture halo_texture();

}  // namespace gallery::island
