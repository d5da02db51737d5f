#pragma once

#include "frame/scene.hpp"

namespace gallery::lab {

/// A poster of sea creatures, each of which shows a feature of the GameCube's GX.
SceneInfo describe();

}  // namespace gallery::lab
