#pragma once

// Triangles of simple shapes, with normals and texture coordinates, and ways to change and join them.
//
// Shapes are centred on the origin, and round ones stand about the y axis. Their textures are upright as seen
// from outside, with the seam at the back. Each throws Error if a length is negative or not finite, a count
// is too small to make the shape, or it would have more triangles than a Mesh holds.

#include <functional>
#include <numbers>
#include <vector>

#include <retroraster/core/geometry.hpp>
#include <retroraster/kit/mesh.hpp>

namespace rr::shapes {

/// Each face shows the whole texture, and is cut into `divisions` by `divisions` squares.
MeshData box(glm::vec3 size = {1, 1, 1}, int divisions = 1);
/// Level and facing up; `size` is along x and z. The top of its texture is towards -z.
MeshData plane(glm::vec2 size = {1, 1}, Size divisions = {1, 1}, glm::vec2 repeats = {1, 1});
/// `sides` go round it and `rings` from pole to pole.
MeshData sphere(float radius = 0.5F, int sides = 16, int rings = 8);
/// 20 even triangles, each cut in four `subdivisions` times.
MeshData icosphere(float radius = 0.5F, int subdivisions = 1);
MeshData cylinder(float radius = 0.5F, float height = 1, int sides = 16);
/// Its tip is at the top.
MeshData cone(float radius = 0.5F, float height = 1, int sides = 16);
/// A cylinder with round ends, which `height` includes.
MeshData capsule(float radius = 0.25F, float height = 1, int sides = 16);
/// A level ring. `radius` is to the middle of its tube.
MeshData torus(float radius = 0.5F, float tube_radius = 0.2F, int sides = 24, int tube_sides = 12);
/// Spins an outline about the y axis. Each point is a radius and a height, from the bottom up for a surface
/// that faces out. A point that is given twice makes a sharp edge.
MeshData lathe(const std::vector<glm::vec2>& outline, int sides = 16);

struct SurfacePoint {
    glm::vec3 position{0, 0, 0};
    Rgba8 color{255, 255, 255, 255};
};

/// Any smooth sheet, such as terrain. `shape` is asked for points from (0, 0) to (1, 1), which are the
/// texture coordinates too: from the front, the first runs to the right and the second downwards.
MeshData surface(Size cells, const std::function<SurfacePoint(glm::vec2)>& shape);

struct TubeSection {
    glm::vec3 center{0, 0, 0};
    float radius = 0.5F;
    Rgba8 color{255, 255, 255, 255};
};

/// A pipe with open ends along `path`, which is asked for sections from 0 to 1. `cells` go round it and along
/// it.
MeshData tube(Size cells, const std::function<TubeSection(float)>& path);

// These keep joints and morph targets in step, and throw Error if a Mesh would refuse the data.

/// Normals follow, and a mirrored shape still faces out.
MeshData transformed(MeshData mesh, const Transform& transform);
/// With one colour at every vertex.
MeshData colored(MeshData mesh, Rgba8 color);
/// Inside out: for a sky or a room.
MeshData flipped(MeshData mesh);
/// With new texture coordinates that repeat every `tile` units, whatever the shape's size. Each triangle
/// takes them from the axis that it faces most.
MeshData tiled(const MeshData& mesh, float tile = 1);
/// With new normals that blend between the faces that meet at a position, except those more than `crease`
/// radians apart.
MeshData smoothed(const MeshData& mesh, float crease = std::numbers::pi_v<float>);
/// With each triangle's own normal.
MeshData faceted(const MeshData& mesh);

/// Adds the triangles of `more`. What only one of the two has is filled in for the other: flat normals,
/// white, and zeros for the rest.
void append(MeshData& mesh, const MeshData& more);

}  // namespace rr::shapes
