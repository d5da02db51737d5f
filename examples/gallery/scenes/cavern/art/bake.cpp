#include <retroraster/kit/noise.hpp>

#include "scenes/cavern/art/works.hpp"

namespace gallery::cavern {
namespace {

constexpr vec3 gloom{0.23F, 0.17F, 0.3F};
constexpr vec3 vault_light{0.3F, 0.25F, 0.3F};
constexpr vec3 to_vault{-0.42F, 0.82F, 0.39F};
constexpr vec3 lava_light{1.75F, 0.66F, 0.06F};

/// How much of the lake a surface sees, from 0 to 1.
float lake_in_view(const Level& level, vec3 position, vec3 normal) {
    constexpr int rays = 7;
    float seen = 0;
    for (int ray = 0; ray < rays; ++ray) {
        const vec3 way = heading(ratio(ray, rays));
        const float facing = glm::dot(normal, glm::normalize(way - upwards * 0.55F));
        if (facing > 0) {
            const Slab* const floor = level.under(position + way * 1.8F + upwards * 0.5F);
            seen += floor == nullptr || floor->kind != Slab::Kind::rock ? facing : 0.2F * facing;
        }
    }
    return seen * 3 / rays;
}

vec3 light_at(const Level& level, vec3 position, vec3 normal) {
    const float height = std::max(position.y, 0.0F);
    const float lake = lake_in_view(level, position, normal) *
                       (0.8F * math::exp(-height / 1.15F) + 0.2F * math::exp(-height / 6));
    float falls = 0;
    for (const float turns : lavafall_turns) {
        const vec3 way = heading(turns) * (wall_radius - 1.6F) + upwards * std::min(height, 7.0F) - position;
        falls += std::max(glm::dot(normal, glm::normalize(way)), 0.0F) * 0.75F / (1 + glm::dot(way, way) / 4);
    }
    const float overhead = std::max(glm::dot(normal, to_vault), 0.0F);
    return (gloom + vault_light * overhead) * (1 - 0.5F * math::smoothstep(6, 15, height)) +
           lava_light * (lake + falls);
}

}  // namespace

rr::Mesh bake(const rr::MeshData& mesh, const Level& level, float tile) {
    rr::MeshData baked = shapes::tiled(shapes::faceted(mesh), tile);
    for (std::size_t vertex = 0; vertex < baked.positions.size(); ++vertex) {
        const vec3 normal = baked.normals[vertex];
        // A tone for each facet keeps neighbours apart where the light is even.
        const float tone = 1 + 0.3F * rr::Noise{19}.smooth(3 * normal.x + 5 * normal.y + 0.5F, 3 * normal.z);
        const vec3 light = light_at(level, baked.positions[vertex], normal) * tone;
        baked.colors[vertex] = to_rgba8(rr::to_vector(baked.colors[vertex].rgb()) * light);
    }
    baked.normals.clear();
    return rr::Mesh(std::move(baked));
}

}  // namespace gallery::cavern
