#include "weather/reflections/relit_cubes.hpp"

#include <algorithm>

namespace rr::fx::weather {
namespace {

glm::vec3 baked_texel_direction(int side, int face, std::size_t texel) {
    const auto index = static_cast<int>(texel);
    const glm::ivec2 cell{index % side, index / side};
    const glm::vec2 place = (glm::vec2(cell) + 0.5F) * (2 / static_cast<float>(side)) - 1.0F;
    return glm::normalize(cube_direction(face, place.x, place.y));
}

/// The share of the sky's light on level ground that gets to the cube's place.
float sky_share_of(const BakedCube& cube) {
    const std::size_t area = cube.texels.size() / cube_faces;
    float open = 0;
    float all = 0;
    for (std::size_t i = 0; i < cube.texels.size(); ++i) {
        const int face = static_cast<int>(i / area);
        const glm::vec3 way = baked_texel_direction(cube.side, face, i % area);
        const float facing = glm::dot(way, cube_direction(face, 0, 0));
        const float weight = std::max(way.y, 0.0F) * facing * facing * facing;
        open += has_hit(cube.texels[i]) ? 0 : weight;
        all += weight;
    }
    return open / all;
}

void relight_face(const BakedCube& baked, int face, const HitLight& light, const CubeMap& sky,
                  RelitCube& cube) {
    const std::span<CubeTexel> texels = cube.map.face(0, face);
    atmos::Points origins;
    origins.x.fill(cube.center.x);
    origins.y.fill(cube.center.y);
    origins.z.fill(cube.center.z);
    Lobes lobes;
    lobes.roughness.fill(0);
    for (std::size_t first = 0; first < texels.size(); first += atmos::batch_capacity) {
        origins.count = lobes.count = std::min(atmos::batch_capacity, texels.size() - first);
        const std::span<const RayHit> hits(&baked.texels[face * texels.size() + first], lobes.count);
        atmos::Values open;
        atmos::Values nearness;
        for (std::size_t i = 0; i < hits.size(); ++i) {
            set_triple(lobes.direction, i, baked_texel_direction(baked.side, face, first + i));
            open[i] = has_hit(hits[i]) ? 0 : 1;
            nearness[i] = 1 / std::max(hits[i].distance, 0.1F);
        }
        atmos::Colors radiance;
        light.shade(origins, lobes.direction, hits, radiance);
        sky.add_light(lobes, open, radiance);
        cube.map.paint(face, first, hits.size(), radiance, nearness);
    }
}

}  // namespace

void RelitCubes::adopt(const LightBake& bake) {
    std::vector<RelitCube> cubes;
    for (const BakedCube& baked : cubes_of(bake)) {
        cubes.push_back({.map = CubeMap(workers_.isa, baked.side), .openness = sky_share_of(baked)});
    }
    chores_.reserve(cubes.size());
    cubes_ = std::move(cubes);
    bake_ = bake;
}

void RelitCubes::choose_faces(std::uint32_t frame_index) {
    std::ranges::sort(chores_, {}, [&](const Chore& chore) {
        return std::pair(glm::dot(cubes_[chore.cube].center, cubes_[chore.cube].center), chore.cube);
    });
    if (chores_.size() > 1) {
        chores_[1] = chores_[1 + frame_index / cube_faces % (chores_.size() - 1)];
        chores_.resize(2);
    }
    for (Chore& chore : chores_) {
        chore.faces.reset().set(frame_index % cube_faces);
    }
}

void RelitCubes::update(const WetFrame& frame, const HitLight& light, const CubeMap& sky, bool afresh) {
    const atmos::Moment& moment = frame.scene.surroundings.moment;
    const LightBake bake = frame.techniques.cube_maps ? frame.bake : LightBake();
    const bool is_new = bake.body() != bake_.body();
    if (is_new) {
        adopt(bake);
    }
    const std::span<const BakedCube> baked = cubes_of(bake_);
    chores_.clear();
    for (std::size_t i = 0; i < cubes_.size(); ++i) {
        cubes_[i].center = baked[i].position - moment.view.eye();
        chores_.push_back({i, CubeFaces().set()});
    }
    if (!afresh && !is_new) {
        choose_faces(moment.index);
    }
    workers_.scheduler.for_each(static_cast<int>(chores_.size()), true, [&](int index, int /*thread*/) {
        const Chore& chore = chores_[index];
        for (int face = 0; face < cube_faces; ++face) {
            if (chore.faces[face]) {
                relight_face(baked[chore.cube], face, light, sky, cubes_[chore.cube]);
            }
        }
        cubes_[chore.cube].map.blur(chore.faces);
    });
}

}  // namespace rr::fx::weather
