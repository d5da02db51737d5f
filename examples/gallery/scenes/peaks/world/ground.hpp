#pragma once

// The land that the pillars stand on.

#include <retroraster/kit/mesh.hpp>

#include "frame/vectors.hpp"

namespace gallery::peaks {

float ground_height(vec2 place);

/// A square of it, `cells` to a side, with a skirt that hides the cracks between levels of detail.
rr::MeshData make_ground(vec2 middle, float side, int cells);

/// The mossy boulders by the path, from `start` along x for `length`.
rr::MeshData make_boulders(float start, float length);

/// The paving from path_start to path_end.
rr::MeshData make_path();

}  // namespace gallery::peaks
