#pragma once

#include "kit/animation/deformer.hpp"
#include "kit/mesh/deform_layout.hpp"

namespace rr {

/// Each array has x, y and z for every vertex of every block.
struct Deformer::Job {
    const DeformLayout& layout;
    Deformation deformation;
    const float* rest_hull_normals;  ///< Null if they are not wanted.
    float* positions;
    float* normals;
    float* hull_normals;
};

}  // namespace rr
