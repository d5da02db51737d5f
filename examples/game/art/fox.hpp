#pragma once

#include <retroraster/kit/model.hpp>

#include "art/textures.hpp"

namespace game {

/// The hero, as a model like one that load_model() gives. It faces +z, has the clips "idle", "run", "jump"
/// and "cheer", and carries a light at the node "flame".
rr::Model make_fox(const Textures& textures);

}  // namespace game
