#include "scenes/gx_lab/studio/mesh.hpp"

#include <retroraster/kit/shapes.hpp>

namespace gallery::lab {
vec3 scattered(int index, int count) {
    constexpr float golden_turn = 0.381966F;
    const float height = ratio(2 * index + 1, count) - 1;
    return heading(static_cast<float>(index) * golden_turn) * std::sqrt(1 - height * height) +
           upwards * height;
}

vec3 on_sphere(vec2 at) {
    return heading(at.x) * wave(at.y / 2) - upwards * wave(at.y / 2 + 0.25F);
}

void Mesh::add(const rr::MeshData& shape) {
    // The kit's triangles run anticlockwise, and the GX's clockwise.
    for (std::size_t first = 0; first < shape.indices.size(); first += 3) {
        for (const std::size_t corner : {first, first + 2, first + 1}) {
            indices.push_back(static_cast<std::uint16_t>(vertices.size() + shape.indices[corner]));
        }
    }
    for (std::size_t i = 0; i < shape.positions.size(); ++i) {
        vertices.push_back({to_gx(shape.positions[i]),
                            to_gx(shape.normals[i]),
                            shape.colors[i],
                            {shape.uvs[i].x, 1 - shape.uvs[i].y}});
    }
}

void Mesh::add_surface(rr::Size cells, const std::function<SurfacePoint(vec2)>& shape) {
    add(rr::shapes::surface(cells, [&](vec2 at) {
        const SurfacePoint point = shape({at.x, 1 - at.y});
        return rr::shapes::SurfacePoint{point.position, to_rgba8(point.color, point.alpha)};
    }));
}

void Mesh::add_ellipsoid(vec3 center, vec3 radii, vec3 color, int sides) {
    const rr::MeshData ball =
        rr::shapes::colored(rr::shapes::sphere(1, sides, sides / 2 + 1), to_rgba8(color));
    add(rr::shapes::transformed(ball, {.position = center, .scale = radii}));
}

void Mesh::add_tube(rr::Size cells, const std::function<Section(float)>& path) {
    add(rr::shapes::tube(cells, [&](float along) {
        const Section section = path(along);
        return rr::shapes::TubeSection{section.center, section.radius, to_rgba8(section.color)};
    }));
}

void Mesh::add_spike(vec3 foot, vec3 tip, float radius, vec3 color) {
    add_tube({5, 1},
             [&](float along) { return Section{glm::mix(foot, tip, along), radius * (1 - along), color}; });
}

void Mesh::add_knob(vec3 foot, vec3 rise, vec3 color) {
    add_tube({6, 2}, [&](float along) {
        const vec2 arc = around(along * 0.245F);
        return Section{foot + rise * (arc.y + along * 0.1F - 0.15F), glm::length(rise) * arc.x, color};
    });
}

void Mesh::add_fin(vec3 root, vec3 reach, vec3 spread, vec3 color, vec3 rib_color) {
    constexpr int ribs = 4;
    for (const float face : {-1.0F, 1.0F}) {
        add_surface({2 * ribs, 1}, [&](vec2 at) {
            const float across = (2 * at.x - 1) * face;
            const float rib = wave(at.x * ribs + 0.25F) / 2 + 0.5F;
            const vec3 edge = reach * (0.92F + 0.08F * rib - 0.25F * across * across) + spread * across;
            return SurfacePoint{root + edge * at.y, glm::mix(color, rib_color, rib)};
        });
    }
}

gx::Vertices Mesh::attributes() const {
    const gx::Attribute<rr::Rgba8> colors{vertices, &Vertex::color};
    return {.positions = {vertices, &Vertex::position},
            .normals = {vertices, &Vertex::normal},
            .colors = {colors, colors},
            .texcoords = {gx::Attribute<gx::Vec2>{vertices, &Vertex::texcoord}}};
}

}  // namespace gallery::lab
