#pragma once

#include "frame/scene.hpp"

namespace gallery::courtyard {

/// A cloister at dusk, drawn as a PlayStation game would draw it.
SceneInfo describe();

}  // namespace gallery::courtyard
