#pragma once

// A mesh as renderers take it: in parts that are culled, lit and deformed one by one.

#include <span>
#include <vector>

#include <retroraster/kit/mesh.hpp>

namespace rr {

/// Triangles that lie close together, with their own vertices.
struct MeshPart {
    Geometry geometry;  ///< It always has normals.
    Bounds bounds;
};

struct Mesh::Body {
    MeshData data;
    Bounds bounds;
    std::vector<MeshPart> parts;

    /// One more than the highest joint that has any weight; 0 if there is no skinning.
    int joint_count = 0;

    /// For each vertex of a part, the mean direction of the faces that meet at its position, so that a hull
    /// pushed out along them has no gaps. Worked out on first use, from any thread.
    [[nodiscard]] std::span<const glm::vec3> hull_normals(std::size_t part) const;
};

}  // namespace rr
