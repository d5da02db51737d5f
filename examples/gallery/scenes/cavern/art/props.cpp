#include "scenes/cavern/art/props.hpp"

#include <retroraster/kit/random.hpp>

#include "scenes/cavern/art/works.hpp"

namespace gallery::cavern {

rr::Mesh model_jar(bool glazed) {
    constexpr int sides = 10;
    const std::uint32_t clay = glazed ? 0x4C9A98 : 0xC8683C;
    constexpr std::uint32_t slip = 0xF2D8A8;
    rr::MeshData jar = shapes::smoothed(joined({
        placed(shapes::lathe({{0.19F, 0}, {0.31F, 0.17F}, {0.38F, 0.4F}}, sides), clay),
        placed(shapes::lathe({{0.38F, 0.4F}, {0.39F, 0.45F}}, sides), slip),
        placed(shapes::lathe({{0.39F, 0.45F}, {0.385F, 0.54F}}, sides), 0x5A2C28),
        placed(shapes::lathe({{0.385F, 0.54F}, {0.37F, 0.59F}}, sides), slip),
        placed(shapes::lathe({{0.37F, 0.59F}, {0.29F, 0.73F}, {0.16F, 0.83F}, {0.17F, 0.9F}}, sides), clay),
        placed(shapes::lathe({{0.17F, 0.9F}, {0.24F, 0.96F}, {0.21F, 1}, {0.16F, 0.98F}}, sides), slip),
        placed(shapes::lathe({{0.16F, 0.98F}, {0, 0.88F}}, sides), 0x281014),
    }));
    for (const float side : {-0.26F, 0.26F}) {
        shapes::append(jar,
                       placed(shapes::torus(0.1F, 0.035F, 6, 3), clay,
                              {.position = {side, 0.8F, 0}, .rotation = rr::turn(full_turn / 4, x_axis)}));
    }
    return rr::Mesh(std::move(jar));
}

rr::Mesh model_crystal() {
    rr::Random random(41);
    rr::MeshData cluster;
    constexpr int shards = 9;
    for (int index = 0; index < shards; ++index) {
        const float length = index == 0 ? 2.5F : random.between(0.6F, 1.6F);
        const vec3 outwards = heading(ratio(index * 3, shards - 1)) * (index == 0 ? 0.1F : 1.0F);
        const rr::MeshData shard = shapes::lathe({{0.11F, -0.1F}, {0.17F, 0.72F}, {0, 1}}, 6);
        const float lean = glm::length(outwards) * (0.95F - 0.35F * length);
        shapes::append(cluster,
                       shapes::transformed(shard, {.position = outwards * 0.38F,
                                                   .rotation = rr::turn(lean, glm::cross(upwards, outwards)),
                                                   .scale = vec3(length)}));
    }
    cluster = shapes::colored(shapes::faceted(cluster), {});
    for (std::size_t vertex = 0; vertex < cluster.positions.size(); ++vertex) {
        const float facet = glm::dot(cluster.normals[vertex], vec3(0.24F, 0.3F, -0.14F));
        cluster.colors[vertex] = to_rgba8(gradient({0x145078, 0x2498B8, 0x4FD8E0, 0xE0FFFA},
                                                   0.25F + facet + 0.24F * cluster.positions[vertex].y));
    }
    return rr::Mesh(std::move(cluster));
}

}  // namespace gallery::cavern
