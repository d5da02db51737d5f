#pragma once

#include <retroraster/kit/texture.hpp>

namespace gallery::peaks {

// Each is pale, and takes its colour from the vertices.

/// Streaked by rain and split by joints. It tiles.
rr::Texture paint_granite();
/// Moss, litter and stones from above. It tiles.
rr::Texture paint_turf();
/// It tiles.
rr::Texture paint_flagstones();
/// A round spray of pine needles, to be cut out. Its middle is solid.
rr::Texture paint_needles();

}  // namespace gallery::peaks
