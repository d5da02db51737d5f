#pragma once

// The kit's shapes, gathered into vertex arrays for raw draws.

#include <vector>

#include <retroraster/kit/gx_renderer.hpp>
#include <retroraster/kit/mesh.hpp>

#include "scenes/gx_lab/studio/paint.hpp"

namespace gallery::lab {

using rr::to_gx;

inline vec3 from_gx(gx::Vec3 vector) {
    return {vector.x, vector.y, vector.z};
}

struct Vertex {
    gx::Vec3 position{};
    gx::Vec3 normal{};
    rr::Rgba8 color{};
    gx::Vec2 texcoord{};
    gx::MatrixSlot bone{};
};

struct SurfacePoint {
    vec3 position;
    vec3 color;
    float alpha = 1;
};

/// A slice of a tube.
struct Section {
    vec3 center;
    float radius;
    vec3 color;
};

/// The point of the unit sphere at a longitude and a latitude, each from 0 to 1, starting at +z and at -y.
vec3 on_sphere(vec2 at);
/// One of `count` points that are spread evenly over it.
vec3 scattered(int index, int count);

struct Mesh {
    std::vector<Vertex> vertices;
    std::vector<std::uint16_t> indices;

    /// It must have normals, colours and indices.
    void add(const rr::MeshData& shape);
    /// `shape` is asked for points from (0, 0) to (1, 1), which are the texture coordinates too. From the
    /// front, the first runs to the right and the second upwards.
    void add_surface(rr::Size cells, const std::function<SurfacePoint(vec2)>& shape);
    void add_ellipsoid(vec3 center, vec3 radii, vec3 color, int sides = 12);
    /// `cells` go round it and along it. The path runs from 0 to 1.
    void add_tube(rr::Size cells, const std::function<Section(float)>& path);
    void add_spike(vec3 foot, vec3 tip, float radius, vec3 color);
    /// A dome whose top is `rise` from its foot.
    void add_knob(vec3 foot, vec3 rise, vec3 color);
    /// A ribbed fan, with two faces, that spreads from `root` to each side of `root + reach`.
    void add_fin(vec3 root, vec3 reach, vec3 spread, vec3 color, vec3 rib_color);

    /// Everything but the bones, with the colour in both channels.
    [[nodiscard]] gx::Vertices attributes() const;
};

}  // namespace gallery::lab
