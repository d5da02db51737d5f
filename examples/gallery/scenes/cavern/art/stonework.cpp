// What was built: the bridge, the door, the ladder and the torches.

#include <retroraster/kit/random.hpp>

#include "scenes/cavern/art/works.hpp"

namespace gallery::cavern {
namespace {

constexpr std::uint32_t ashlar = 0xB8A4AC;
constexpr std::uint32_t trim = 0xF4DCC4;
constexpr std::uint32_t bronze = 0xD08838;
constexpr std::uint32_t timber = 0xFFE0A0;
constexpr float span_length = Bridge::length / Bridge::spans;
constexpr float pier_half = 0.5F;
constexpr float bridge_side = Bridge::half_width + 0.12F;
constexpr int arch_stones = 7;

/// From a space in which x runs across the bridge and -z along it, whose origin is `along` from its start.
rr::MeshData beside_bridge(const rr::MeshData& mesh, float along = 0) {
    return shapes::transformed(mesh, {.position = Bridge::start + Bridge::forward * along,
                                      .rotation = rr::facing(-Bridge::forward)});
}

/// A point of an arch, from 0 at one foot to 1 at the other, `out` from its underside.
vec3 arch_point(int span, float share, float across, float out = 0) {
    const float middle = span_length * (static_cast<float>(span) + 0.5F);
    const float rise = Bridge::deck(middle) - 0.75F + out;
    return {across, rise * wave(share / 2),
            wave(share / 2 + 0.25F) * (span_length / 2 - pier_half + out) - middle};
}

rr::MeshData bridge_span(int span) {
    const auto sheet = [](const auto& shape) {
        return shapes::surface({arch_stones, 1}, [&](vec2 at) {
            return shapes::SurfacePoint{shape(at), rr::Rgba8::from_hex(ashlar)};
        });
    };
    const rr::MeshData spandrel = sheet([&](vec2 at) {
        const vec3 low = arch_point(span, at.x, bridge_side);
        return glm::mix(vec3(bridge_side, Bridge::deck(-low.z), low.z), low, at.y);
    });
    return joined({spandrel, shapes::transformed(spandrel, {.scale = {-1, 1, 1}}),
                   sheet([&](vec2 at) { return arch_point(span, at.x, bridge_side * (1 - 2 * at.y)); })});
}

/// The stones that edge an arch on both sides.
rr::MeshData voussoirs(int span) {
    rr::MeshData mesh;
    for (int stone = 0; stone < arch_stones; ++stone) {
        const vec3 from = arch_point(span, ratio(stone, arch_stones), 0, 0.17F);
        const vec3 to = arch_point(span, ratio(stone + 1, arch_stones), 0, 0.17F);
        const float depth = stone == arch_stones / 2 ? 0.62F : 0.42F;
        for (const float across : {-bridge_side, bridge_side}) {
            shapes::append(mesh, block((from + to) / 2.0F + x_axis * across,
                                       {depth / 2, depth, glm::distance(from, to) - 0.05F},
                                       stone % 2 == 0 ? 0xD8BCAC : 0xB8A098, rr::facing(to - from)));
        }
    }
    return mesh;
}

/// A six-sided tower with a cornice, from under the lava up to `top`.
rr::MeshData turret(vec3 top, float radius) {
    const float y = top.y;
    return placed(shapes::lathe({{radius + 0.25F, -0.3F},
                                 {radius + 0.2F, 0.6F},
                                 {radius, 0.8F},
                                 {radius, y - 0.45F},
                                 {radius + 0.14F, y - 0.28F},
                                 {radius + 0.14F, y},
                                 {0, y}},
                                6),
                  ashlar, {.position = {top.x, 0, top.z}});
}

void add_bridge(Works& works) {
    rr::MeshData stone;
    for (int span = 0; span < Bridge::spans; ++span) {
        shapes::append(stone, bridge_span(span));
        shapes::append(works.fittings, beside_bridge(voussoirs(span)));
    }
    for (int pier = 0; pier <= Bridge::spans; ++pier) {
        const float along = span_length * static_cast<float>(pier);
        const float top = Bridge::deck(along) - 0.06F;
        shapes::append(stone, placed(shapes::box({2 * bridge_side, top, 2 * pier_half}), ashlar,
                                     {.position = {0, top / 2, -along}}));
        if (pier > 0 && pier < Bridge::spans) {
            for (const float across : {-1.55F, 1.55F}) {
                shapes::append(stone, turret({across, top + 0.05F, -along}, 0.42F));
            }
        }
    }
    works.masonry = joined({works.masonry, beside_bridge(stone)});

    shapes::append(works.masonry, shapes::surface({1, Bridge::segments}, [](vec2 at) {
                       const float across = (2 * at.x - 1) * bridge_side;
                       return shapes::SurfacePoint{Bridge::point((1 - at.y) * Bridge::length, across, 0.004F),
                                                   rr::Rgba8::from_hex(trim)};
                   }));

    // Worn kerbs, of which a few have fallen.
    rr::Random random(21);
    constexpr int kerbs = 12;
    for (int index = 0; index < 2 * kerbs; ++index) {
        const float along = Bridge::length * (ratio(index / 2, kerbs) + 0.5F / kerbs);
        const float across = (index % 2 == 0 ? -1.0F : 1.0F) * (Bridge::half_width + 0.1F);
        const vec3 way =
            Bridge::point(along + 0.4F, random.between(-0.04F, 0.04F)) - Bridge::point(along - 0.4F);
        const vec3 size{0.3F, random.between(0.3F, 0.46F), Bridge::length / kerbs - 0.08F};
        if (random.unit() > 0.14F) {
            shapes::append(works.fittings,
                           block(Bridge::point(along, across), size, 0xC0A8A0, rr::facing(way)));
        }
    }
}

/// A stepped gate with a face over it. Its space has the threshold at the origin, and the bridge towards +z.
void add_door(Works& works) {
    const auto put = [](rr::MeshData& into, const rr::MeshData& mesh) {
        shapes::append(into, beside_bridge(shapes::transformed(mesh, {.position = upwards * ledge_height}),
                                           Bridge::door_distance));
    };
    const auto put_pair = [&](rr::MeshData& into, const rr::MeshData& mesh) {
        put(into, joined({mesh, shapes::transformed(mesh, {.scale = {-1, 1, 1}})}));
    };
    put_pair(works.masonry, joined({block({2.45F, 2.1F, -1.1F}, {2.3F, 4.2F, 2.2F}, ashlar),
                                    block({1.85F, 1.9F, 0}, {1, 3.8F, 1}, trim),
                                    block({1.85F, 0.25F, 0}, {1.3F, 0.5F, 1.3F}, trim),
                                    block({1.7F, 3.45F, 0}, {1.5F, 0.45F, 1.25F}, trim)}));
    put(works.masonry, joined({block({0, 4.05F, -0.7F}, {7.6F, 0.8F, 2.9F}, trim),
                               block({0, 5.2F, -0.9F}, {4.8F, 1.6F, 2.6F}, ashlar),
                               block({0, 6.2F, -0.9F}, {5.4F, 0.45F, 3}, trim),
                               block({0, 6.7F, -0.9F}, {2.6F, 0.6F, 2.4F}, ashlar)}));
    put(works.unshaded, block({0, 1.9F, -0.5F}, {2.8F, 3.8F, 0.2F}, 0x07030C));

    const glm::quat upright = rr::turn(full_turn / 4, x_axis);
    put_pair(works.fittings,
             joined({placed(shapes::torus(0.52F, 0.13F, 8, 4), trim,
                            {.position = {1, 5.2F, 0.45F}, .rotation = upright}),
                     placed(shapes::cone(0.45F, 1.3F, 4), trim, {.position = {3.2F, 5.1F, 0.1F}}),
                     placed(shapes::cone(0.26F, 0.6F, 4), trim,
                            {.position = {0.62F, 3.36F, 0.45F}, .scale = {1, -1, 1}})}));
    put(works.fittings, placed(shapes::cone(0.34F, 0.9F, 4), trim, {.position = {0, 4.9F, 0.5F}}));
    put_pair(works.unshaded, joined({ball({1, 5.2F, 0.4F}, {0.42F, 0.42F, 0.08F}, 0xF06A10),
                                     ball({1, 5.2F, 0.46F}, {0.24F, 0.24F, 0.08F}, 0xFFD84A)}));
}

void add_ladder(Works& works, const Ladder& ladder) {
    const float height = ladder.top - ladder.foot.y;
    rr::MeshData mesh;
    for (const float side : {-0.36F, 0.36F}) {
        shapes::append(mesh, block({side, height / 2 + 0.15F, 0.16F}, {0.09F, height + 0.3F, 0.11F}, timber));
    }
    constexpr int rungs = 8;
    for (int rung = 1; rung <= rungs; ++rung) {
        shapes::append(mesh, block({0, height * ratio(rung, rungs) - 0.08F, 0.19F}, {0.9F, 0.07F, 0.08F},
                                   timber, rr::turn(0.05F * wave(ratio(rung * 3, 7)), z_axis)));
    }
    shapes::append(works.fittings,
                   shapes::transformed(mesh, {.position = ladder.foot,
                                              .rotation = rr::facing(at_height(ladder.outwards, 0))}));
}

/// Its own flame lights it, so it is painted as it shows.
void add_torch(Works& works, const Torch& torch) {
    const float foot = -torch.post;
    const rr::MeshData stand = shapes::faceted(shapes::lathe({{0.27F, foot},
                                                              {0.24F, foot + 0.12F},
                                                              {0.1F, foot + 0.24F},
                                                              {0.06F, -0.72F},
                                                              {0.13F, -0.62F},
                                                              {0.07F, -0.5F},
                                                              {0.27F, -0.33F},
                                                              {0.33F, -0.14F},
                                                              {0.26F, -0.14F},
                                                              {0, -0.24F}},
                                                             6));
    rr::MeshData mesh = shapes::colored(stand, {});
    for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
        const vec3 normal = mesh.normals[vertex];
        const float lit = math::smoothstep(-0.6F, 1.1F, normal.y + 0.35F * normal.x);
        mesh.colors[vertex] = to_rgba8(glm::mix(hex(0x2C1418), hex(bronze), lit * lit));
    }
    shapes::append(works.unshaded, shapes::transformed(mesh, {.position = torch.flame}));
}

}  // namespace

void add_stonework(Works& works, const Level& level) {
    add_bridge(works);
    add_door(works);
    add_ladder(works, level.ladder);
    for (const Torch& torch : level.torches) {
        add_torch(works, torch);
    }
}

}  // namespace gallery::cavern
