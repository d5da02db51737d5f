#include "art/scenery.hpp"

#include <algorithm>

#include <glm/geometric.hpp>

#include "art/sculpt.hpp"

namespace game {
namespace {

/// Roughly how far `point` is from anything that casts a shadow.
float clearance(const Level& level, glm::vec3 point) {
    using enum Piece::Kind;
    float least = 100;
    for (const Piece& piece : level.pieces) {
        if (piece.is_tree()) {
            least = std::min(least, distance(point, piece.top) - (piece.kind == palm ? 0.9F : 1.3F));
        } else if (piece.kind != bridge && piece.kind != lamp) {
            least = std::min(least, std::max(piece.distance(on_map(point)) + 0.2F, point.y - piece.top.y));
        }
    }
    return least;
}

/// With the light that reaches it where it will stand.
rr::MeshData baked(const Level& level, rr::MeshData mesh, glm::vec3 place = {}) {
    for (std::size_t vertex = 0; vertex < mesh.colors.size(); ++vertex) {
        const rr::Rgba8 own = mesh.colors[vertex];
        mesh.colors[vertex] =
            rr::to_rgba8(glm::vec4(own.r, own.g, own.b, own.a) / 255.0F *
                         baked_light(level, place + mesh.positions[vertex], mesh.normals[vertex]));
    }
    return mesh;
}

/// In the order of Stuff.
std::vector<rr::ModelMaterial> materials(const Textures& textures) {
    constexpr rr::Blending cutout = rr::Blending::cutout;
    const auto strip = [](const rr::Texture& texture) {
        return rr::TextureMap{texture, {}, rr::Wrap::clamp};
    };
    return {{"plain", {.two_sided = true}},
            {"trim", {.decal = true, .sort_bias = 0.3F}},
            {"door", {.decal = true, .sort_bias = 0.6F}},
            {"grass", {.map = {textures.grass}}},
            {"fringe",
             {.map = strip(textures.fringe),
              .blending = cutout,
              .sort_by = rr::SortBy::middle,
              .sort_bias = 0.3F}},
            {"cliff", {.map = {textures.cliff}}},
            {"sand", {.map = {textures.sand}}},
            {"cobbles", {.map = {textures.cobbles}, .blending = cutout, .decal = true}},
            {"planks", {.map = {textures.planks}, .two_sided = true}},
            {"masonry", {.map = {textures.masonry}}},
            {"leaves", {.map = {textures.leaves}}},
            {"frond", {.map = strip(textures.frond), .blending = cutout, .two_sided = true, .lit = false}},
            {"lamplight", {.two_sided = true, .lit = false}},
            {"window", {.lit = false, .decal = true, .sort_bias = 0.9F}},
            {"beacon", {.lit = false}},
            {"distance", {}}};
}

}  // namespace

float land_height(const Level& level, glm::vec2 place, float ceiling) {
    float height = 0;
    for (const Piece& piece : level.pieces) {
        if (piece.is_land() && piece.top.y < ceiling && piece.distance(place) < 0) {
            height = std::max(height, piece.top.y);
        }
    }
    return height;
}

glm::vec4 baked_light(const Level& level, glm::vec3 point, glm::vec3 normal) {
    float sun = 1;
    if (dot(normal, to_sun) > 0.1F) {
        for (int stride = 1; stride < 14; ++stride) {
            sun = std::min(
                sun, 0.3F + 2 * clearance(level, point + normal * 0.3F + to_sun * (0.7F * float(stride))));
        }
    }
    const float open = clearance(level, point + normal * 0.9F) / 0.9F;
    return fade(0x8494c8, 0xffffff, sun) * fade(0xa0a0c4, 0xffffff, open);
}

Scenery::Scenery(const Level& level, const Textures& textures)
    : land{.nodes = {{"land"}}, .materials = materials(textures)}, unbaked_(land.materials.size()) {
    build_islands(*this, level);
    build_props(*this, level);
    build_backdrop(*this, level);
    for (int stuff = 0; rr::MeshData & mesh : unbaked_) {
        land.nodes[0].parts.push_back(
            {rr::Mesh(Stuff(stuff) < Stuff::leaves ? baked(level, std::move(mesh)) : std::move(mesh)),
             stuff});
        ++stuff;
    }
}

void Scenery::add(Stuff stuff, const rr::MeshData& mesh) {
    shapes::append(unbaked_[std::size_t(stuff)], mesh);
}

void Scenery::plant(const Level& level, glm::vec3 foot, const rr::MeshData& trunk, Stuff foliage,
                    const rr::MeshData& crown) {
    // It has no skeleton, so the library finds one.
    const rr::Node whole{.parts = {{rr::Mesh(baked(level, trunk, foot)), int(Stuff::planks)},
                                   {rr::Mesh(crown), int(foliage)}}};
    trees.push_back(
        {foot, rr::fx::Tree({.nodes = {whole}, .materials = land.materials}, {.trunk_bend = 1.4F})});
}

}  // namespace game
