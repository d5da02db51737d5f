#pragma once

// A mesh as renderers take it: in parts that are culled, lit and deformed one by one.

#include <mutex>
#include <span>
#include <vector>

#include <retroraster/kit/mesh.hpp>

#include "kit/mesh/deform_layout.hpp"

namespace rr {

/// Triangles that lie close together, with their own vertices.
struct MeshPart {
    /// A mesh of up to this many is one part. Those of a larger mesh have up to half as many.
    static constexpr std::size_t max_triangles = 2048;
    static constexpr std::size_t max_vertices = 3 * max_triangles;

    Geometry geometry;  ///< It always has normals.
    Bounds bounds;
};

/// The memory behind a MeshPart.
struct PartArrays {
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> normals;
    std::vector<glm::vec2> uvs;
    std::vector<Rgba8> colors;
    std::vector<std::uint16_t> indices;
    std::vector<std::uint32_t> sources;  ///< For each vertex, the one in MeshData that it came from.
    DeformLayout deform;                 ///< Empty if the mesh has neither joints nor morph targets.
};

struct Mesh::Body {
    MeshData data;
    Bounds bounds;
    std::vector<MeshPart> parts;
    std::vector<PartArrays> arrays;  ///< One for each part.

    /// One more than the highest joint that has any weight; 0 if there is no skinning.
    int joint_count = 0;
    std::vector<JointBounds> joint_bounds;
    std::vector<Bounds> morph_bounds;  ///< For each target, around what it adds to positions.

    /// For each vertex of a part, the mean direction of the faces that meet at its position, so that a hull
    /// pushed out along them has no gaps. Worked out on first use, from any thread. They can be read on to
    /// the end of the last DeformBlock.
    [[nodiscard]] std::span<const glm::vec3> hull_normals(std::size_t part) const;

private:
    mutable std::once_flag hull_once_;
    mutable std::vector<std::vector<glm::vec3>> hull_normals_;
};

}  // namespace rr
