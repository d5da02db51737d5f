#include "scenes/ps1_courtyard/render/quads.hpp"

namespace gallery::courtyard {

vec2 uv_of(const rr::Texture* texture, vec2 texel) {
    return texture != nullptr
               ? (glm::floor(texel + 0.5F) + 0.5F) / vec2(texture->size().width, texture->size().height)
               : vec2(0);
}

std::uint16_t Quads::add_vertex(vec3 position, vec3 color, vec2 uv) {
    positions.push_back(position);
    uvs.push_back(uv);
    colors.push_back(to_rgba8(color));
    return static_cast<std::uint16_t>(positions.size() - 1);
}

void Quads::join(const std::array<std::uint16_t, 4>& corners) {
    for (const auto& [a, b, c] :
         {std::array{corners[0], corners[2], corners[1]}, {corners[1], corners[2], corners[3]}}) {
        if (positions[a] != positions[b] && positions[b] != positions[c] && positions[c] != positions[a]) {
            indices.insert(indices.end(), {a, b, c});
        }
    }
}

void Quads::join_grid(rr::Size cells) {
    const int stride = cells.width + 1;
    const int first = static_cast<int>(positions.size()) - stride * (cells.height + 1);
    const auto index = [&](int x, int y) { return static_cast<std::uint16_t>(first + y * stride + x); };
    for (int y = 0; y < cells.height; ++y) {
        for (int x = 0; x < cells.width; ++x) {
            join({index(x, y), index(x + 1, y), index(x, y + 1), index(x + 1, y + 1)});
        }
    }
}

void Quads::clear() {
    positions.clear();
    uvs.clear();
    colors.clear();
    indices.clear();
}

rr::Geometry Quads::geometry() const {
    return {.positions = positions, .uvs = uvs, .colors = colors, .indices = indices};
}

rr::Mesh Quads::mesh() const {
    // Shared normals keep the kit from giving each triangle vertices of its own. Nothing is lit by them.
    return rr::Mesh({.positions = positions,
                     .normals = std::vector(positions.size(), upwards),
                     .uvs = uvs,
                     .colors = colors,
                     .indices = {indices.begin(), indices.end()}});
}

rr::Mesh make_glow() {
    constexpr int spokes = 10;
    Quads disc;
    for (const float radius : {0.0F, 1.0F}) {
        for (int spoke = 0; spoke <= spokes; ++spoke) {
            const vec3 way = heading(ratio(spoke % spokes, spokes));
            disc.add_vertex(vec3(way.z, way.x, 0) * radius, vec3(1 - radius));
        }
    }
    disc.join_grid({spokes, 1});
    return disc.mesh();
}

}  // namespace gallery::courtyard
