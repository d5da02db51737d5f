#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "kit/mesh/mesh_body.hpp"

namespace rr {

/// The joints that move a vertex, in rising order and then no_joint, with weights that add up to 1.
struct Influences {
    std::array<std::uint32_t, 4> joints{no_joint, no_joint, no_joint, no_joint};
    std::array<float, 4> weights{};

    /// Negative weights count as 0. A vertex with none has all its weight on no_joint.
    static Influences of(const JointWeights& given);
};

/// The vertices and indices of up to MeshPart::max_triangles of the mesh's triangles, in the order given.
PartArrays build_part(const MeshData& data, std::span<const std::uint32_t> triangles);

}  // namespace rr
