#pragma once

#include <retroraster/gx/tev.hpp>

#include "gx_emu/scenes/scene.hpp"

namespace rr::bench {

/// The stages that do `shading`. They find a draw's textures in the first units and the grabbed frame in
/// `grab_unit`, and need shading_constants().
const gx::Tev& tev_for(Shading shading);

gx::TevConstants shading_constants();

}  // namespace rr::bench
