#include "scenes/storm/art/stuff.hpp"

namespace gallery::storm {
namespace {

/// Metres in which a material's texture repeats.
float true_size_of(Stuff stuff) {
    switch (stuff) {
    case Stuff::plaster:
        return 3.2F;
    case Stuff::cloth:
        return 0.5F;
    default:
        return 1.3F;
    }
}

/// Each corner of a bevelled block has a vertex on the face of each axis.
constexpr std::uint32_t bevel_vertex(std::uint32_t corner, std::uint32_t axis) {
    return corner * 3 + axis;
}

void add_outward_triangle(MeshData& block, std::uint32_t first, std::uint32_t second, std::uint32_t third) {
    const vec3 start = block.positions[first];
    if (glm::dot(glm::cross(block.positions[second] - start, block.positions[third] - start), start) < 0) {
        std::swap(second, third);
    }
    block.indices.insert(block.indices.end(), {first, second, third});
}

/// Without the faces whose normals are `hidden`.
MeshData box_without(vec3 size, bool (*hidden)(vec3 normal)) {
    MeshData box = shapes::box(size);
    std::erase_if(box.indices, [&](std::uint32_t vertex) { return hidden(box.normals[vertex]); });
    return box;
}

}  // namespace

void Thing::add_to(rr::Scene& world, const Materials& materials, const rr::Transform& transform,
                   const rr::Style& style) const {
    for (const auto& [stuff, mesh] : parts) {
        world.add(mesh, materials[stuff], transform, style);
    }
}

void Workbench::add(Stuff stuff, const MeshData& shape) {
    shapes::append(shapes_[static_cast<std::size_t>(stuff)], shape);
}

void Workbench::clad(Stuff stuff, const MeshData& shape) {
    add(stuff, shapes::tiled(shape, true_size_of(stuff)));
}

void Workbench::add(const Workbench& other, const rr::Transform& transform) {
    for (std::size_t stuff = 0; stuff < stuff_count; ++stuff) {
        if (!other.shapes_[stuff].positions.empty()) {
            shapes::append(shapes_[stuff], shapes::transformed(other.shapes_[stuff], transform));
        }
    }
}

Thing Workbench::finish() const {
    Thing thing;
    for (std::size_t stuff = 0; stuff < stuff_count; ++stuff) {
        if (!shapes_[stuff].positions.empty()) {
            thing.parts.emplace_back(static_cast<Stuff>(stuff), rr::Mesh(shapes_[stuff]));
        }
    }
    return thing;
}

MeshData bevelled(vec3 middle, vec3 size, std::uint32_t color, float bevel) {
    MeshData mesh;
    for (int corner = 0; corner < 8; ++corner) {
        const vec3 signs = vec3(corner & 1, (corner >> 1) & 1, corner >> 2) * 2.0F - 1.0F;
        for (int axis = 0; axis < 3; ++axis) {
            vec3 normal(0);
            normal[axis] = signs[axis];
            mesh.positions.push_back(signs * (size / 2.0F - bevel) + normal * bevel);
            mesh.normals.push_back(normal);
        }
    }
    const auto add_quad = [&](std::array<std::uint32_t, 4> round) {
        add_outward_triangle(mesh, round[0], round[1], round[2]);
        add_outward_triangle(mesh, round[0], round[2], round[3]);
    };
    for (std::uint32_t corner = 0; corner < 8; ++corner) {
        add_outward_triangle(mesh, bevel_vertex(corner, 0), bevel_vertex(corner, 1), bevel_vertex(corner, 2));
        for (std::uint32_t axis = 0; axis < 3; ++axis) {
            const std::uint32_t next = (axis + 1) % 3;
            const std::uint32_t last = (axis + 2) % 3;
            const std::uint32_t across = (1U << next) | (1U << last);
            if ((corner & across) == 0) {
                add_quad({bevel_vertex(corner, axis), bevel_vertex(corner | 1U << next, axis),
                          bevel_vertex(corner | across, axis), bevel_vertex(corner | 1U << last, axis)});
            }
            if (const std::uint32_t end = corner | 1U << axis; end != corner) {
                add_quad({bevel_vertex(corner, next), bevel_vertex(end, next), bevel_vertex(end, last),
                          bevel_vertex(corner, last)});
            }
        }
    }
    return placed(mesh, color, {.position = middle});
}

MeshData plaque(vec3 middle, vec3 size, std::uint32_t color) {
    return placed(box_without(size, [](vec3 normal) { return normal.z < -0.5F; }), color,
                  {.position = middle});
}

MeshData beam(vec3 from, vec3 to, float side, std::uint32_t color) {
    return placed(box_without({side, side, glm::distance(from, to)},
                              [](vec3 normal) { return std::abs(normal.z) > 0.5F; }),
                  color, {.position = (from + to) / 2.0F, .rotation = rr::facing(to - from)});
}

vec3 hanging(vec3 from, vec3 to, float sag, float amount) {
    return glm::mix(from, to, amount) - upwards * (4 * sag * amount * (1 - amount));
}

void add_face(MeshData& mesh, std::initializer_list<vec3> corners, vec3 color) {
    constexpr std::array<vec2, 4> uvs{{{0, 0}, {0, 1}, {1, 1}, {1, 0}}};
    const std::span points(corners);
    const auto first = static_cast<std::uint32_t>(mesh.positions.size());
    const vec3 across = glm::cross(points[2] - points[0], points.back() - points[1]);
    const vec3 normal = glm::length(across) > 0 ? glm::normalize(across) : upwards;
    for (std::uint32_t corner = 0; corner < points.size(); ++corner) {
        mesh.positions.push_back(points[corner]);
        mesh.normals.push_back(normal);
        mesh.uvs.push_back(uvs[corner]);
        mesh.colors.push_back(to_rgba8(color));
        if (corner >= 2) {
            mesh.indices.insert(mesh.indices.end(), {first, first + corner - 1, first + corner});
        }
    }
}

}  // namespace gallery::storm
