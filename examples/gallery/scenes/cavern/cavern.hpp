#pragma once

#include "frame/scene.hpp"

namespace gallery::cavern {

/// A lake of lava and a clay robot, for the classic lights, shadows and heat.
SceneInfo describe();

}  // namespace gallery::cavern
