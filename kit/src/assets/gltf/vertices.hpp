#pragma once

#include <compare>
#include <map>
#include <string>
#include <vector>

#include "assets/gltf/document.hpp"

namespace rr::assets {

/// Accessors by the names of attributes.
using Attributes = std::map<std::string, int>;

/// Everything that decides a primitive's vertices.
struct VertexSource {
    Attributes attributes;
    std::vector<Attributes> targets;
    int uv_set = 0;

    auto operator<=>(const VertexSource&) const = default;
};

/// All of a mesh but its indices. `source` must have a POSITION.
MeshData read_vertices(const Document& document, const VertexSource& source);

/// The triangles `indices` of `vertices`, without the vertices that they leave unused.
MeshData select_triangles(const MeshData& vertices, std::vector<std::uint32_t> indices, Loading& loading);

}  // namespace rr::assets
