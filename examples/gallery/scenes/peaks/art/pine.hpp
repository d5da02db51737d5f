#pragma once

#include <cstdint>

#include <retroraster/kit/mesh.hpp>

namespace gallery::peaks {

/// A pine about 1 high, with a crooked trunk and flat pads of needles, that leans and reaches towards +z.
/// `exposure` runs from 0 for a tall tree of the valley to 1 for a squat one of the cliffs. Level 0 is for
/// paint_needles(), and the others need no texture.
rr::MeshData make_pine(std::uint32_t seed, float exposure, int level);

}  // namespace gallery::peaks
