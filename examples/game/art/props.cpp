// What stands on the ground. Each is modelled about the origin, where its foot is.

#include <array>
#include <cmath>

#include <glm/geometric.hpp>

#include <retroraster/kit/random.hpp>

#include "art/scenery.hpp"
#include "art/sculpt.hpp"

namespace game {
namespace {

using glm::vec2;
using glm::vec3;
using shapes::SurfacePoint;
using shapes::TubeSection;

constexpr std::uint32_t brick_red = 0xf05050;
constexpr std::uint32_t slate_blue = 0x4878c8;
constexpr std::uint32_t iron = 0x504068;
constexpr std::uint32_t plaster = 0xfff8e8;
constexpr std::uint32_t flame_yellow = 0xffe890;

/// Where a prop is being built.
struct Site {
    Scenery& scenery;
    const Level& level;
    vec3 foot;
    float height;

    void add(Stuff stuff, const rr::MeshData& mesh) const {
        scenery.add(stuff, shapes::transformed(mesh, {foot}));
    }

    /// Spins an outline of radii and heights.
    void turn(Stuff stuff, std::uint32_t color, const std::vector<vec2>& outline, int sides = 12) const {
        rr::MeshData mesh = placed(shapes::lathe(outline, sides), color);
        for (std::size_t vertex = 0; vertex < mesh.uvs.size(); ++vertex) {
            mesh.uvs[vertex] = {mesh.uvs[vertex].x * 4, mesh.positions[vertex].y / -2.2F};
        }
        add(stuff, mesh);
    }

    /// An arched door or window in the wall that faces +z, in a frame.
    void opening(Stuff stuff, std::uint32_t color, vec3 sill, vec2 size) const {
        const auto arch = [&](float border, float proud) {
            return shapes::surface({6, 1}, [&](vec2 at) {
                const vec3 round = around(at.x / 2 - 0.25F) * (size.x / 2 + border);
                return SurfacePoint{sill + vec3(round.x, at.y > 0 ? 0 : size.y + round.z, proud)};
            });
        };
        add(Stuff::trim, placed(arch(0.1F, 0), iron));
        add(stuff, placed(arch(0, 0.04F), color));
    }
};

void add_tree(const Site& site, std::uint32_t shade, std::uint32_t light) {
    rr::MeshData trunk = shapes::tube({6, 4}, [&](float along) {
        const float flare = (1 - along) * (1 - along) * (1 - along);
        return TubeSection{{0.12F * wave(along), along * (site.height - 0.9F), 0},
                           0.19F + 0.24F * flare,
                           rr::Rgba8::from_hex(0xc8a0a0)};
    });
    for (vec2& uv : trunk.uvs) {
        uv = {uv.y, uv.x * 2};  // The grain runs up it.
    }
    rr::MeshData crown;
    for (int puff = 0; puff < 6; ++puff) {
        const float turns = float(puff) / 5 + site.foot.x;
        const vec3 middle =
            up * site.height +
            (puff == 5 ? up * 0.45F : around(turns) * 0.95F + up * (0.2F * wave(turns * 2) - 0.4F));
        rr::MeshData leaves = ball(middle, vec3(1, 0.85F, 1) * (puff == 5 ? 1.15F : 0.9F), 0, 9);
        // Leaves let light through, so even their undersides are lit as if they faced the sky a little.
        for (vec3& normal : leaves.normals) {
            normal = normalize(normal + to_sun * 0.7F);
        }
        shapes::append(crown, brushed(repeated(leaves, {4, 2}), [&](vec3 at) {
                           return fade(shade, light,
                                       0.55F + 0.22F * (at.y - site.height) + 0.5F * (at.y - middle.y));
                       }));
    }
    site.scenery.plant(site.level, site.foot, trunk, Stuff::leaves, crown);
}

void add_palm(const Site& site) {
    const vec3 crown = up * site.height + around(site.foot.x) * 0.8F;
    const rr::MeshData trunk = shapes::tube({6, 5}, [&](float along) {
        return TubeSection{crown * vec3(along, 1, along) * along, 0.24F - 0.11F * along};
    });
    rr::MeshData fronds;
    for (int leaf = 0; leaf < 11; ++leaf) {
        const float turns = float(leaf) / 11;
        shapes::append(fronds, shapes::surface({2, 4}, [&](vec2 at) {
                           const float lift = (leaf % 2 == 0 ? 2.2F : 1.1F) * at.y - 2 * at.y * at.y -
                                              std::abs(at.x - 0.5F) * 0.6F;
                           return SurfacePoint{
                               crown + around(turns) * 2.3F * at.y +
                                   around(turns + 0.25F) * (at.x - 0.5F) * 1.1F + up * lift,
                               rr::to_rgba8(fade(0x90a8c8, 0xffffe0, 0.6F + dot(around(turns), to_sun)))};
                       }));
    }
    site.scenery.plant(site.level, site.foot, repeated(trunk, {1, 3}), Stuff::frond, fronds);
}

void add_lamp(const Site& site) {
    const float top = site.height;
    site.turn(Stuff::plain, iron, {{0.16F, 0}, {0.05F, 0.3F}, {0.05F, top - 0.6F}, {0.14F, top - 0.5F}}, 5);
    site.turn(Stuff::lamplight, flame_yellow, {{0.12F, top - 0.5F}, {0.19F, top - 0.15F}}, 5);
    site.turn(Stuff::plain, iron, {{0.28F, top - 0.17F}, {0, top + 0.1F}}, 5);
    site.scenery.halos.push_back(
        {.position = site.foot + up * (top - 0.3F), .size = {1.8F, 1.8F}, .color = {190, 120, 50}});
}

void add_toadstool(const Site& site, float size) {
    const auto add = [&](const rr::MeshData& mesh, std::uint32_t color) {
        site.add(Stuff::plain, placed(mesh, color, {.scale = vec3(size)}));
    };
    add(shapes::lathe({{0.42F, 0}, {0.3F, 0.35F}, {1.05F, 0.42F}}, 10), plaster);
    add(shapes::lathe({{1.05F, 0.42F}, {1.05F, 0.6F}, {0.7F, 0.85F}, {0, 0.95F}}, 10), brick_red);
    for (int spot = 0; spot < 7; ++spot) {
        const vec3 out = around(float(spot) / 7);
        const rr::Transform place{(out * 0.8F + up * 0.79F) * size, rr::turn(0.6F, cross(up, out)),
                                  vec3(size)};
        site.add(Stuff::trim, placed(shapes::lathe({{0.17F, 0}, {0, 0.03F}}, 6), plaster, place));
    }
}

void add_windmill(const Site& site) {
    const float eaves = site.height;
    site.turn(Stuff::masonry, 0xc8b0b8, {{1.7F, 0}, {1.6F, 0.8F}});
    site.turn(Stuff::masonry, plaster, {{1.6F, 0.8F}, {1.45F, 2}, {1.3F, 3.3F}, {1.2F, eaves - 0.1F}});
    site.turn(Stuff::plain, iron, {{1.2F, eaves - 0.1F}, {1.65F, eaves - 0.2F}});
    site.turn(Stuff::masonry, slate_blue, {{1.65F, eaves - 0.2F}, {0.8F, eaves + 0.8F}, {0, eaves + 2.2F}});
    site.opening(Stuff::door, 0xc07848, {0, 0, 1.72F}, {0.8F, 1.1F});
    site.opening(Stuff::window, flame_yellow, {0, 2.3F, 1.45F}, {0.4F, 0.35F});
    site.scenery.mill_hub = site.foot + vec3(0, eaves + 0.1F, 1.8F);

    rr::MeshData sails = ball({0, 0, -0.15F}, {0.25F, 0.25F, 0.45F}, brick_red, 6);
    for (int arm = 0; arm < 4; ++arm) {
        rr::MeshData sail = placed(shapes::box({0.1F, 2.9F, 0.08F}), 0x986048, {{0, 1.55F, 0}});
        for (int slat = 0; slat < 4; ++slat) {
            shapes::append(sail, placed(shapes::plane({0.7F + 0.08F * float(slat), 0.5F}),
                                        slat == 2 ? brick_red : plaster,
                                        {{0.4F + 0.04F * float(slat), 1 + 0.55F * float(slat), 0},
                                         rr::turn(tau / 4, x_axis)}));
        }
        shapes::append(sails,
                       shapes::transformed(sail, {.rotation = rr::turn(float(arm) * tau / 4, z_axis)}));
    }
    site.scenery.sails = rr::Mesh(sails);
}

void add_lighthouse(const Site& site) {
    const float deck = site.height - 2;
    for (int band = 0; band < 5; ++band) {
        const auto ring = [&](int at) { return vec2(1.65F - 0.13F * float(at), deck * float(at) / 5); };
        site.turn(Stuff::masonry, band % 2 == 0 ? plaster : brick_red, {ring(band), ring(band + 1)});
    }
    site.turn(
        Stuff::plain, iron,
        {{1, deck}, {1.5F, deck + 0.3F}, {1.5F, deck + 0.3F}, {1.5F, deck + 0.55F}, {0.7F, deck + 0.55F}});
    site.turn(Stuff::beacon, flame_yellow, {{0.7F, deck + 0.55F}, {0.8F, deck + 1.7F}}, 8);
    site.turn(Stuff::plain, brick_red,
              {{0.8F, deck + 1.7F},
               {1.2F, deck + 1.65F},
               {0.7F, deck + 2.3F},
               {0.1F, deck + 2.7F},
               {0, deck + 3.4F}});
    site.opening(Stuff::door, slate_blue, {0, 0, 1.68F}, {0.85F, 1.1F});
    site.opening(Stuff::window, flame_yellow, {0, 1.05F, 1.75F}, {0.3F, 0.1F});
    site.opening(Stuff::window, flame_yellow, {0, 2.55F, 1.38F}, {0.36F, 0.35F});
    site.scenery.beacon = site.foot + up * (deck + 1.15F);
}

/// A cord that sags between two points, with flags on it or without.
void add_cord(Scenery& scenery, vec3 from, vec3 to, float sag, int flags) {
    const auto at = [&](float along) { return mix(from, to, along) - up * sag * 4.0F * along * (1 - along); };
    scenery.add(Stuff::plain, shapes::tube({3, 6}, [&](float along) {
                    return TubeSection{at(along), 0.03F, rr::Rgba8::from_hex(0xf0d8a8)};
                }));
    constexpr std::array<std::uint32_t, 4> dyes{brick_red, 0xffd848, 0x48c0f0, plaster};
    for (int flag = 0; flag < flags; ++flag) {
        const vec3 left = at((float(flag) + 0.15F) / float(flags));
        const vec3 right = at((float(flag) + 0.85F) / float(flags));
        scenery.add(Stuff::lamplight,
                    placed({.positions = {left, (left + right) / 2.0F - up * 0.42F, right}}, dyes[flag % 4]));
    }
}

void add_bridge(Scenery& scenery, const Piece& bridge) {
    const vec3 side = normalize(cross(up, bridge.end - bridge.top)) * bridge.radius;
    const auto deck = [&](vec2 at) {
        return SurfacePoint{mix(bridge.top, bridge.end, at.y) + side * (2 * at.x - 1)};
    };
    scenery.add(Stuff::planks, repeated(shapes::surface({2, 8}, deck), {1, 4}));
    for (const vec3 edge : {side, -side}) {
        for (int post = 0; post < 3; ++post) {
            const auto foot = [&](int at) { return mix(bridge.top, bridge.end, float(at) / 2) + edge; };
            const float depth = post == 1 ? foot(post).y : 0;
            scenery.add(Stuff::planks, placed(shapes::cylinder(0.1F, 0.9F + depth, 5), 0xd8b0a0,
                                              {foot(post) + up * (0.45F - depth / 2)}));
            if (post > 0) {
                add_cord(scenery, foot(post - 1) + up * 0.8F, foot(post) + up * 0.8F, 0.2F, 6);
            }
        }
    }
}

}  // namespace

void build_props(Scenery& scenery, const Level& level) {
    using enum Piece::Kind;
    for (const Piece& piece : level.pieces) {
        const float ground = land_height(level, on_map(piece.top));
        const Site site{scenery, level, {piece.top.x, ground, piece.top.z}, piece.top.y - ground};
        switch (piece.kind) {
        case tree:
            add_tree(site, 0x207860, 0x98d848);
            break;
        case blossom:
            add_tree(site, 0xd85898, 0xffc8cc);
            break;
        case palm:
            add_palm(site);
            break;
        case lamp:
            add_lamp(site);
            break;
        case toadstool:
            add_toadstool(site, piece.radius);
            break;
        case windmill:
            add_windmill(site);
            break;
        case lighthouse:
            add_lighthouse(site);
            break;
        case bridge:
            add_bridge(scenery, piece);
            break;
        default:
            break;
        }
    }
    add_cord(scenery, scenery.beacon + vec3(1.2F, -1, 0.6F), {12.6F, 8.4F, -27}, 0.5F, 8);
}

}  // namespace game
