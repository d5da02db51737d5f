// The ground: turf, cliffs, sand, paths and what grows on them.

#include <algorithm>
#include <cmath>

#include <glm/geometric.hpp>

#include <retroraster/kit/noise.hpp>
#include <retroraster/kit/random.hpp>

#include "art/scenery.hpp"
#include "art/sculpt.hpp"

namespace game {
namespace {

using glm::vec2;
using glm::vec3;
using shapes::SurfacePoint;

constexpr rr::Noise lumps{11};

/// A point on an island's edge, `out` beyond it and `drop` below its top.
vec3 rim(const Piece& island, float turns, float out = 0, float drop = 0) {
    const vec3 edge = island.top + around(turns) * island.radius;
    return edge + around(turns) * (out + 0.22F * lumps.smooth(edge.x * 0.7F, edge.z * 0.7F)) - up * drop;
}

int sides_of(const Piece& island) {
    return 6 + int(island.radius * 5);
}

glm::vec4 turf_color(vec3 at) {
    return fade(0x50b850, 0xc0e858, 0.55F + 1.1F * lumps.fractal(at.x * 0.3F, at.z * 0.3F, 2));
}

rr::MeshData top_of(const Piece& island, float tile) {
    rr::MeshData top = shapes::surface({sides_of(island), 1 + int(island.radius * 1.2F)}, [&](vec2 at) {
        return SurfacePoint{mix(island.top, rim(island, at.x), at.y)};
    });
    std::ranges::fill(top.normals, up);
    return draped(top, tile);
}

/// Walls stop at the ground beside them: the PlayStation has no Z buffer to hide what goes on below.
void add_cliff(Scenery& scenery, const Level& level, const Piece& island) {
    const auto bare_height = [&](float turns) {
        return std::max(island.top.y - land_height(level, on_map(rim(island, turns, 0.25F))), 0.0F);
    };
    rr::MeshData wall = shapes::surface({sides_of(island), 2 + int(island.top.y * 0.7F)}, [&](vec2 at) {
        const float drop = std::min(0.15F + at.y * bare_height(at.x), bare_height(at.x));
        const vec3 edge = rim(island, at.x, 0, drop);
        const float bulge =
            lumps.smooth((edge.x + edge.z) * 0.9F, edge.y * 0.8F + edge.z) * 0.45F + 0.05F * drop;
        const glm::vec4 dry = fade(0xf8b088, 0xffe8c0, 0.5F + 0.5F * wave(edge.y * 0.4F));
        return SurfacePoint{rim(island, at.x, bulge * std::clamp(drop - 0.3F, 0.0F, 1.0F), drop),
                            rr::to_rgba8(fade(paint(0x7890a8), dry, edge.y * 1.4F))};
    });
    for (std::size_t vertex = 0; vertex < wall.uvs.size(); ++vertex) {
        wall.uvs[vertex] = {wall.uvs[vertex].x * std::round(island.radius * 1.5F),
                            wall.positions[vertex].y / -3.6F};
    }
    scenery.add(Stuff::cliff, wall);

    rr::MeshData fringe = shapes::surface({sides_of(island), 1}, [&](vec2 at) {
        const float hang =
            std::min(bare_height(at.x), island.kind == Piece::Kind::rock ? 0.35F : 0.55F) * at.y;
        return SurfacePoint{rim(island, at.x, hang * 0.4F, hang)};
    });
    scenery.add(Stuff::fringe, brushed(repeated(fringe, {std::round(island.radius * 3), 1}), turf_color));
    scenery.add(Stuff::grass, brushed(top_of(island, 3.5F), turf_color));
}

void add_beach(Scenery& scenery, const Piece& beach) {
    const rr::MeshData slope = shapes::surface({sides_of(beach), 1}, [&](vec2 at) {
        return SurfacePoint{rim(beach, at.x, 0.6F * at.y, beach.top.y * at.y)};
    });
    scenery.add(Stuff::sand, brushed(joined({top_of(beach, 3), draped(slope, 3)}),
                                     [](vec3 at) { return fade(0xb8c8a8, 0xffe8b0, at.y * 3.4F); }));
}

/// A ring on the water, left out where other land stands in it.
rr::MeshData surf_round(const Level& level, const Piece& island) {
    const float shore = island.kind == Piece::Kind::beach ? 0.5F : 0.04F * island.top.y - 0.15F;
    const rr::MeshData ring = shapes::surface({sides_of(island), 1}, [&](vec2 at) {
        const bool dry = land_height(level, on_map(rim(island, at.x, shore + 0.6F))) > 0;
        return SurfacePoint{rim(island, at.x, shore + 1.2F * at.y, island.top.y),
                            rr::Rgba8::from_hex(dry ? 0 : 0xb0b0a0)};
    });
    return repeated(ring, {std::round(island.radius * 1.5F), 1});
}

/// A path along a curve that `bend` pulls aside.
void add_path(Scenery& scenery, vec3 from, vec3 bend, vec3 to) {
    const float span = distance(from, to);
    const rr::MeshData path = shapes::surface({2, int(span * 1.5F)}, [&](vec2 at) {
        const vec3 early = mix(from, bend, at.y);
        const vec3 late = mix(bend, to, at.y);
        const float width = 1.7F * std::min({0.15F + 8 * at.y, 0.6F + 4 * (1 - at.y), 1.0F});
        return SurfacePoint{mix(early, late, at.y) +
                            normalize(cross(up, late - early)) * (at.x - 0.5F) * width};
    });
    scenery.add(Stuff::cobbles, repeated(path, {1, span / 1.7F}));
}

/// Clumps of one kind, mostly towards the edge, where nobody walks.
void sow(Scenery& scenery, const Level& level, const Piece& meadow, rr::Random& random) {
    for (int clump = 0; clump < int(meadow.radius * 4); ++clump) {
        const float out = random.between(0.62F, 0.92F);
        const vec3 middle = mix(meadow.top, rim(meadow, random.unit()), out);
        const float kind = float(std::max(random.below(6) - 2, 0));
        for (int plant = 0; plant < 3; ++plant) {
            const vec3 root = middle + vec3{random.between(-0.4F, 0.4F), 0, random.between(-0.4F, 0.4F)};
            if (meadow.distance(on_map(root)) < -0.2F && !level.blocked(root + up * 0.01F, 0.2F)) {
                scenery.plants.push_back({.position = root,
                                          .size = vec2(random.between(0.35F, 0.58F)),
                                          .anchor = {0.5F, 0.96F},
                                          .color = rr::to_rgba8(baked_light(level, root, up)),
                                          .uv_low = {kind / 4, 0},
                                          .uv_high = {(kind + 1) / 4, 1},
                                          .facing = rr::Billboard::Facing::about_axis});
            }
        }
    }
}

}  // namespace

void build_islands(Scenery& scenery, const Level& level) {
    rr::Random random(4);
    rr::MeshData surf;
    for (const Piece& piece : level.pieces) {
        if (piece.kind == Piece::Kind::beach) {
            add_beach(scenery, piece);
        } else if (piece.is_land()) {
            add_cliff(scenery, level, piece);
        }
        if (piece.kind == Piece::Kind::meadow) {
            sow(scenery, level, piece, random);
        }
        if (piece.is_land()) {
            shapes::append(surf, surf_round(level, piece));
        }
    }
    scenery.surf = rr::Mesh(surf);
    add_path(scenery, {-4.9F, 1, -2.6F}, {0.6F, 1, -2}, {1, 1, 5.6F});
    add_path(scenery, {-9.9F, 2.4F, -12.6F}, {-11, 2.4F, -16.5F}, {-7.4F, 2.4F, -19.3F});
    add_path(scenery, {4.8F, 6.4F, -26.2F}, {9, 6.4F, -24.4F}, {9.6F, 6.4F, -28.4F});
}

}  // namespace game
