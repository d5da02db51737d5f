#pragma once

#include <span>

#include "kit/mesh/mesh_body.hpp"

namespace rr {

/// `rest`, which is around some of the mesh's vertices, grown by as much as morphing can move any.
Bounds morphed_bounds(const Mesh::Body& mesh, std::span<const float> weights, Bounds rest);

/// A skinned vertex is a mean of where its joints would each take it, so it lies within a box that holds all
/// of those places. `matrix_of` gives a joint's matrix.
template <typename MatrixOf>
Bounds skinned_bounds(const Mesh::Body& mesh, std::span<const float> weights, const MatrixOf& matrix_of) {
    const Bounds reach = morphed_bounds(mesh, weights, {glm::vec3(0), glm::vec3(0)});
    Bounds bounds;
    for (const auto& [joint, rest] : mesh.joint_bounds) {
        const Bounds morphed{rest.low + reach.low, rest.high + reach.high};
        bounds.include(joint == no_joint ? morphed : morphed.transformed(matrix_of(joint)));
    }
    return bounds;
}

}  // namespace rr
