#pragma once

#include "frame/scene.hpp"

namespace gallery::island {

/// A bay with a lighthouse, drawn by a GameCube with the classic effects of sky, sea and weather.
SceneInfo describe();

}  // namespace gallery::island
