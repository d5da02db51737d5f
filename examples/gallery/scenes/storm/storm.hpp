#pragma once

#include "frame/scene.hpp"

namespace gallery::storm {

/// Granite spires in a sea of cloud, and a valley of fog and lanterns beneath it.
SceneInfo describe();

}  // namespace gallery::storm
