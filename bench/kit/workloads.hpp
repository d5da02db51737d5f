#pragma once

// What the kit's benchmark draws, in a form that both the kit and the hand-written peers can take.

#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include <retroraster/kit/particles.hpp>
#include <retroraster/kit/pose.hpp>
#include <retroraster/kit/scene.hpp>

namespace rr::bench::kit {

inline constexpr Rgb8 sky_color{40, 56, 88};
inline constexpr Rgb8 ambient_color{80, 80, 80};
inline constexpr Light sun{.color = {170, 170, 170}};

/// Lit and textured, with texture coordinates from 0 to 1.
struct Shape {
    MeshData data;
    std::size_t texture = 0;
};

struct Placement {
    std::size_t shape = 0;
    Transform transform{};
};

struct Workload {
    Camera camera{};
    /// Each has few enough colours for a palette.
    std::vector<Texture> textures{};

    /// The peers' triangles. Placements with one texture come together.
    std::vector<Shape> shapes{};
    std::vector<Placement> placements{};
    /// Added, with the first texture, fading out over their lives.
    std::shared_ptr<ParticleSystem> particles{};
    /// Unscaled cut-outs from the first texture.
    std::vector<Sprite> sprites{};

    /// How a user of the kit draws the same.
    std::function<void(Scene&)> add_to{};
};

/// 100 characters that the kit poses and skins. The peers' shapes are skinned already.
Workload walking_characters(std::uint32_t seed);
/// The same picture, for which the kit too gets the skinned shapes.
Workload still_characters(std::uint32_t seed);
/// 100,352 triangles. The kit has a mesh for each texture, which repeats; the peers have 196 tiles.
Workload level(std::uint32_t seed);
Workload props(std::uint32_t seed);
Workload sparks(std::uint32_t seed, std::size_t count, Isa isa);
Workload sprites(std::uint32_t seed, Size frame);

}  // namespace rr::bench::kit
