#pragma once

#include <cstddef>
#include <filesystem>

#include <retroraster/core/executor.hpp>
#include <retroraster/kit/model.hpp>

namespace rr {

/// The most memory that the files of one model, and all that is decoded from them, may add up to: 3 GiB.
inline constexpr std::size_t max_model_bytes = std::size_t{3} << 30;
/// Counting a mesh once for each node that shows it.
inline constexpr std::size_t max_model_triangles = std::size_t{1} << 26;
/// Of one polygon in an OBJ file.
inline constexpr int max_face_corners = 16384;

struct LoadOptions {
    /// Off, the textures of Material::physical are looked for but not decoded. The consoles do not read them.
    bool physical_maps = true;
    Execution execution{};  ///< Threads to decode images and prepare meshes with.
};

/// Reads a .gltf, .glb or .obj file, and the files that it names. A texture or MTL file that is missing or
/// broken, or a texture that is too large, is left out, with a line in Model::warnings. Anything else that is
/// wrong throws Error, whose message begins with the path.
Model load_model(const std::filesystem::path& path, const LoadOptions& options = {});

}  // namespace rr
