#pragma once

#include <cstdint>
#include <filesystem>

namespace rr::bench {

/// A bumpy ball with normals, texture coordinates and noisy PNG textures, which share its triangles out.
struct BallRecipe {
    int sides = 0;  ///< It has this many squared triangles.
    int textures = 1;
    int texture_side = 256;
    std::uint32_t seed = 1;
};

/// Writes a .glb, a .gltf with data URIs, or an .obj with its MTL and PNGs beside it, by the extension.
void write_ball(const std::filesystem::path& file, const BallRecipe& recipe);

}  // namespace rr::bench
