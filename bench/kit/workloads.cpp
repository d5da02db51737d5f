#include "kit/workloads.hpp"

#include <algorithm>

#include <retroraster/kit/noise.hpp>
#include <retroraster/kit/random.hpp>
#include <retroraster/kit/shapes.hpp>

#include "kit/crowd.hpp"

namespace rr::bench::kit {
namespace {

constexpr int texture_side = 64;

/// 32 shades of `color`, in a pattern that tiles.
Image<Rgba8> mottled(std::uint32_t seed, Rgb8 color) {
    const Noise noise{seed, {4, 4}};
    Image<Rgba8> image({texture_side, texture_side});
    for (int y = 0; y < texture_side; ++y) {
        for (int x = 0; x < texture_side; ++x) {
            const float value = noise.fractal(static_cast<float>(x) / 16, static_cast<float>(y) / 16, 3);
            const int shade = std::clamp(static_cast<int>(48 + 40 * value), 33, 64);
            const auto shaded = [&](int level) { return static_cast<std::uint8_t>(level * shade / 64); };
            image(x, y) = {shaded(color.r), shaded(color.g), shaded(color.b)};
        }
    }
    return image;
}

std::vector<Texture> four_textures(std::uint32_t seed) {
    std::vector<Texture> textures;
    for (const std::uint32_t color : {0xF8C080, 0x90E070, 0xD0D0E8, 0xF07868}) {
        textures.emplace_back(mottled(seed++, Rgb8::from_hex(color)));
    }
    return textures;
}

/// Has the kit draw each placement as a mesh of its own.
void add_as_placed(Workload& workload) {
    std::vector<std::pair<Mesh, Material>> pieces;
    pieces.reserve(workload.shapes.size());
    for (const Shape& shape : workload.shapes) {
        pieces.emplace_back(Mesh(shape.data), Material{.map = {workload.textures[shape.texture]}});
    }
    workload.add_to = [pieces, placements = workload.placements](Scene& scene) {
        for (const auto& [shape, transform] : placements) {
            scene.add(pieces[shape].first, pieces[shape].second, transform);
        }
    };
}

}  // namespace

Workload walking_characters(std::uint32_t seed) {
    Workload workload{.camera = {.position = {0, 8, 14}, .target = {0, 0, 1.5F}},
                      .textures = four_textures(seed)};
    const auto crowd = std::make_shared<Crowd>(seed, Material{.map = {workload.textures[0]}});
    for (std::size_t character = 0; character < crowd->poses().size(); ++character) {
        const Geometry skinned = crowd->skin(character);
        workload.shapes.push_back({{.positions = {skinned.positions.begin(), skinned.positions.end()},
                                    .normals = {skinned.normals.begin(), skinned.normals.end()},
                                    .uvs = {skinned.uvs.begin(), skinned.uvs.end()},
                                    .indices = {skinned.indices.begin(), skinned.indices.end()}}});
        workload.placements.push_back({character, crowd->places()[character]});
    }
    workload.add_to = [crowd](Scene& scene) {
        crowd->pose();
        for (std::size_t character = 0; character < crowd->poses().size(); ++character) {
            scene.add(crowd->poses()[character], crowd->places()[character]);
        }
    };
    return workload;
}

Workload still_characters(std::uint32_t seed) {
    Workload workload = walking_characters(seed);
    add_as_placed(workload);
    return workload;
}

Workload level(std::uint32_t seed) {
    constexpr int tiles = 14;
    constexpr float tile_side = 4;
    Workload workload{.camera = {.position = {0, 27, 45}, .target = {0, 0, 7}},
                      .textures = four_textures(seed)};
    const Noise hills{seed};
    Model model{.nodes = {{}}};
    for (std::size_t texture = 0; texture < 4; ++texture) {
        MeshData quarter;
        for (int tile = 0; tile < tiles * tiles / 4; ++tile) {
            const glm::vec2 corner{tile % (tiles / 2) - (texture % 2 == 0 ? 0 : tiles / 2),
                                   tile / (tiles / 2) - (texture < 2 ? 0 : tiles / 2)};
            MeshData ground = shapes::surface({16, 16}, [&](glm::vec2 at) {
                const glm::vec2 place = (corner + at) * tile_side;
                return shapes::SurfacePoint{
                    {place.x, 6 * hills.fractal(place.x / 12, place.y / 12, 4), place.y}};
            });
            ground.colors.clear();
            workload.placements.push_back({workload.shapes.size()});
            workload.shapes.push_back({ground, texture});
            for (glm::vec2& uv : ground.uvs) {
                uv += corner;
            }
            shapes::append(quarter, ground);
        }
        model.nodes[0].parts.push_back({Mesh(quarter), static_cast<int>(texture)});
        model.materials.push_back({"", {.map = {workload.textures[texture]}}});
    }
    workload.add_to = [model](Scene& scene) { scene.add(model); };
    return workload;
}

Workload props(std::uint32_t seed) {
    Workload workload{.camera = {.position = {0, 16, 30}, .target = {0, 0, 3}},
                      .textures = four_textures(seed)};
    Random random(seed);
    for (const MeshData& data : {shapes::box({0.7F, 0.7F, 0.7F}), shapes::cylinder(0.35F, 1, 8),
                                 shapes::cone(0.45F, 1.4F, 7), shapes::sphere(0.45F, 8, 5)}) {
        const std::size_t shape = workload.shapes.size();
        workload.shapes.push_back({data, shape});
        for (int copy = 0; copy < 500; ++copy) {
            const glm::vec3 place{random.between(-20, 20), 0, random.between(-22, 16)};
            workload.placements.push_back({shape, {place, turn(random.between(0, 6))}});
        }
    }
    add_as_placed(workload);
    return workload;
}

Workload sparks(std::uint32_t seed, std::size_t count, Isa isa) {
    const auto particles = std::make_shared<ParticleSystem>(
        ParticleSystemDesc{.capacity = count,
                           .seed = seed,
                           .emitter = {.shape = Emitter::Shape::disc,
                                       .size = {8, 0, 8},
                                       .rate = static_cast<float>(count) / 1.9F,
                                       .spread = 0.5F,
                                       .speed = {5, 9},
                                       .lifetime = {1.5F, 2.5F},
                                       .width = {0.12F, 0.24F},
                                       .color = {200, 110, 40}},
                           .forces = {.gravity = {0, -5, 0}, .drag = 0.2F},
                           .look = {.colors = {{0, white}, {1, {255, 255, 255, 0}}}},
                           .isa = isa});
    for (int frame = 0; frame < 180; ++frame) {
        particles->update(1.0 / 60);
    }
    return {.camera = {.position = {0, 4, 15}, .target = {0, 3, 0}},
            .textures = {particles->material().map.texture},
            .particles = particles,
            .add_to = [particles](Scene& scene) { scene.add(*particles); }};
}

Workload sprites(std::uint32_t seed, Size frame) {
    constexpr int side = 16;
    Image<Rgba8> sheet = mottled(seed, {250, 210, 90});
    for (int y = 0; y < texture_side; ++y) {
        for (int x = 0; x < texture_side; ++x) {
            const int from_middle = std::abs(2 * (x % side) - side + 1) + std::abs(2 * (y % side) - side + 1);
            sheet(x, y).a = from_middle > side ? 0 : 255;
        }
    }
    Workload workload{.textures = {Texture(sheet)}};
    Random random(seed);
    for (int sprite = 0; sprite < 1000; ++sprite) {
        const Point cell{random.below(texture_side / side) * side, random.below(texture_side / side) * side};
        workload.sprites.push_back(
            {.texture = workload.textures[0],
             .position = {random.below(frame.width - side), random.below(frame.height - side)},
             .source = Rect::at(cell, {side, side}),
             .blending = Blending::cutout});
    }
    workload.add_to = [all = workload.sprites](Scene& scene) {
        for (const Sprite& sprite : all) {
            scene.add(sprite);
        }
    };
    return workload;
}

}  // namespace rr::bench::kit
