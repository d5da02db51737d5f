#include "scenes/gx_lab/studio/mesh.hpp"

namespace gallery::lab {
namespace {

/// Any direction that is not along `way`.
vec3 side_of(vec3 way) {
    return std::abs(glm::normalize(way).y) < 0.9F ? upwards : vec3(1, 0, 0);
}

}  // namespace

vec3 scattered(int index, int count) {
    constexpr float golden_turn = 0.381966F;
    const float height = ratio(2 * index + 1, count) - 1;
    return heading(static_cast<float>(index) * golden_turn) * std::sqrt(1 - height * height) +
           upwards * height;
}

vec3 on_sphere(vec2 at) {
    return heading(at.x) * wave(at.y / 2) - upwards * wave(at.y / 2 + 0.25F);
}

void Mesh::add_surface(rr::Size cells, const std::function<SurfacePoint(vec2)>& shape) {
    constexpr float step = 0.004F;
    const auto normal_at = [&](vec2 at) {
        at.y = std::clamp(at.y, 2 * step, 1 - 2 * step);  // A pole has no width to measure.
        const auto slope = [&](vec2 along) {
            return glm::normalize(shape(at + along).position - shape(at - along).position);
        };
        return glm::normalize(glm::cross(slope({step, 0}), slope({0, step})));
    };
    const int columns = cells.width + 1;
    for (int y = 0; y <= cells.height; ++y) {
        for (int x = 0; x < columns; ++x) {
            const vec2 at{ratio(x, cells.width), ratio(y, cells.height)};
            const SurfacePoint point = shape(at);
            if (x > 0 && y > 0) {
                for (const int back : {0, columns, columns + 1, 1}) {
                    indices.push_back(static_cast<std::uint16_t>(std::ssize(vertices) - back));
                }
            }
            vertices.push_back({to_gx(point.position),
                                to_gx(normal_at(at)),
                                to_rgba8(point.color, point.alpha),
                                {at.x, at.y}});
        }
    }
}

void Mesh::add_ellipsoid(vec3 center, vec3 radii, vec3 color, int sides) {
    add_surface({sides, sides / 2 + 1},
                [&](vec2 at) { return SurfacePoint{center + on_sphere(at) * radii, color}; });
}

void Mesh::add_tube(rr::Size cells, vec3 side, const std::function<Section(float)>& path) {
    add_surface(cells, [&](vec2 at) {
        constexpr float step = 0.002F;
        const Section section = path(at.y);
        const vec3 along = glm::normalize(path(at.y + step).center - path(at.y - step).center);
        const vec3 across = glm::normalize(glm::cross(along, side));
        const vec2 turn = around(at.x) * section.radius;
        return SurfacePoint{section.center + glm::cross(across, along) * turn.x + across * turn.y,
                            section.color};
    });
}

void Mesh::add_spike(vec3 foot, vec3 tip, float radius, vec3 color) {
    add_tube({5, 1}, side_of(tip - foot),
             [&](float along) { return Section{glm::mix(foot, tip, along), radius * (1 - along), color}; });
}

void Mesh::add_knob(vec3 foot, vec3 rise, vec3 color) {
    add_tube({6, 2}, side_of(rise), [&](float along) {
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
