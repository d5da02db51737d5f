// What nature made: the wall, the crags, basalt columns, dripstones and the falls of lava.

#include <retroraster/kit/noise.hpp>
#include <retroraster/kit/random.hpp>

#include "scenes/cavern/art/works.hpp"

namespace gallery::cavern {
namespace {

constexpr float vault_height = 17;
constexpr float spring_height = 6.5F;  ///< Where the wall begins to lean in.
constexpr float under_lava = -0.3F;

rr::Rgba8 rock_color(vec3 position) {
    const float band = rr::Noise{11}.smooth(position.y * 0.6F, (position.x + position.z) * 0.08F);
    return to_rgba8(gradient({0x80688E, 0xA08088, 0xB88C80}, 0.5F + band));
}

/// The smooth dome that the wall follows.
float dome_radius(float height) {
    const float rise = std::clamp((height - spring_height) / (vault_height - spring_height), 0.0F, 1.0F);
    return wall_radius * std::sqrt(1 - rise * rise);
}

rr::MeshData cavern_wall() {
    static constexpr rr::Size cells{60, 13};
    return shapes::surface(cells, [](vec2 at) {
        const int column = nearest(at.x * cells.width) % cells.width;
        const int row = nearest(at.y * cells.height);
        rr::Random random(12, column, row);
        const float loose = row == 0 || row == cells.height ? 0 : 1;
        const float turns = -(static_cast<float>(column) + random.between(-0.3F, 0.3F)) / cells.width;
        const float rise = 1 - at.y + loose * random.between(-0.3F, 0.3F) / cells.height;
        const float height = math::lerp(under_lava, vault_height, math::sin(rise * full_turn / 4));
        // Buttresses run up the wall, and each vertex strays from them.
        const float buttress = rr::Noise{13, {20, 20}}.smooth(ratio(column, 3) + 0.4F, height * 0.09F);
        const float bulge = 0.65F + 1.9F * buttress + random.between(-0.5F, 0.5F);
        const vec3 position =
            heading(turns) * dome_radius(height) * (1 + std::max(bulge, -0.5F) / wall_radius) +
            upwards * height;
        return shapes::SurfacePoint{position, rock_color(position)};
    });
}

/// The outline of a slab, in steps of about a metre.
std::vector<vec2> rim_of(const Slab& slab) {
    std::vector<vec2> rim;
    vec2 from = slab.outline.back();
    for (const vec2 to : slab.outline) {
        const int steps = std::max(nearest(glm::distance(from, to) / 1.4F), 1);
        for (int step = 0; step < steps; ++step) {
            rim.push_back(glm::mix(from, to, ratio(step, steps)));
        }
        from = to;
    }
    return rim;
}

/// Its top is just the slab's. Below a lip it is undercut, and it spreads again where it meets the lava.
void add_crag(Works& works, const Slab& slab) {
    const std::vector<vec2> rim = rim_of(slab);
    const int count = static_cast<int>(rim.size());
    const vec2 middle = on_map(slab.top);
    const auto rim_index = [&](float share) { return nearest(share * static_cast<float>(count)) % count; };

    shapes::append(works.flagstones, shapes::surface({count, count > 6 ? 2 : 1}, [&](vec2 at) {
                       const vec2 place = glm::mix(middle, rim[rim_index(at.x)], std::sqrt(at.y));
                       return shapes::SurfacePoint{at_height(place, slab.top.y),
                                                   to_rgba8(gradient({0xD8B8B8, 0xD0B0B8, 0xFFD0B0}, at.y))};
                   }));

    const int rows = 2 + nearest(slab.top.y / 1.5F);
    shapes::append(works.crags, shapes::surface({count, rows}, [&](vec2 at) {
                       const int row = nearest(at.y * static_cast<float>(rows));
                       const vec2 edge = rim[rim_index(at.x)];
                       rr::Random random(14, nearest(edge.x * 50 + edge.y * 7), row);
                       const float down = ratio(std::max(row - 1, 0), rows - 1);
                       const float stray = row == 0 ? 0 : random.between(-1, 1);
                       const float lip = row == 0 ? 0 : 0.24F + 0.1F * random.between(-1, 1);
                       const float out = 0.45F * lip + 0.1F * stray - 0.36F * wave(down * 0.55F);
                       const vec3 position = at_height(edge + glm::normalize(edge - middle) * out,
                                                       math::lerp(slab.top.y, under_lava, down) - lip);
                       return shapes::SurfacePoint{position, rock_color(position)};
                   }));
}

/// Ranks of them lean on the wall, the tallest behind.
void add_basalt(Works& works, const Level& level) {
    rr::Random random(15);
    constexpr int count = 120;
    for (int index = 0; index < count; ++index) {
        const float turns = ratio(index, count);
        const float rank = ratio(index % 3, 2);
        const float swell = 0.55F + rr::Noise{16, {9, 9}}.smooth(turns * 9, 0.5F) * 1.3F;
        const float radius = random.between(0.62F, 0.85F);
        const vec3 foot = heading(turns) * (wall_radius - 0.9F + rank * 0.8F);
        const Slab* const floor = level.under(foot + upwards * 3.0F);
        const float height =
            (floor != nullptr ? floor->top.y : 0) + (1.5F + 5.5F * rank) * swell * random.between(0.7F, 1.2F);
        const bool in_the_way =
            glm::distance(on_map(foot), on_map(Bridge::point(Bridge::door_distance))) < 3.4F ||
            std::ranges::any_of(lavafall_turns, [&](float fall) { return std::abs(fall - turns) < 0.018F; });
        if (height > 0.5F && !in_the_way) {
            const rr::MeshData column = shapes::lathe({{radius, under_lava},
                                                       {radius, std::min(height / 2, 1.3F)},
                                                       {radius, height - 0.14F},
                                                       {0, height}},
                                                      6);
            shapes::append(works.wall, placed(column, index % 2 == 0 ? 0x9C8098 : 0x88708C,
                                              {.position = foot, .rotation = rr::turn(random.unit())}));
        }
    }
}

rr::MeshData dripstone(vec3 root, float radius, float length, float twist) {
    const rr::MeshData spike = shapes::lathe({{1.4F, -0.1F}, {0.72F, 0.3F}, {0, 1}}, 5);
    return placed(spike, 0xA08090,
                  {.position = root, .rotation = rr::turn(twist), .scale = {radius, length, radius}});
}

void add_dripstones(Works& works) {
    rr::Random random(17);
    constexpr int count = 36;
    for (int index = 0; index < count; ++index) {
        const float height = random.between(11.5F, 16);
        const vec3 root = heading(ratio(index, count)) * dome_radius(height) + upwards * (height + 0.8F);
        const float length = random.between(3.2F, height - 7);
        shapes::append(works.wall, dripstone(root, 0.3F + length * 0.11F, -length, random.unit()));
    }
    // Each is a place on the map and a height.
    for (const vec3 spire : {vec3{11.4F, 2.2F, 3.4F},
                             {12.3F, 1.2F, 1.7F},
                             {10.7F, 3.1F, 1.1F},
                             {11.5F, -3.2F, 4.6F},
                             {-6.5F, -7.5F, 5},
                             {-5.3F, -8.4F, 2.4F},
                             {-10.5F, -4, 3.6F},
                             {9.5F, 9, 2.4F}}) {
        shapes::append(works.crags,
                       dripstone({spire.x, 0, spire.y}, 0.35F + spire.z * 0.14F, spire.z, spire.x));
    }
}

void add_lavafall(Works& works, float turns, float height) {
    const vec3 inwards = -heading(turns);
    const vec3 across = glm::cross(upwards, inwards);
    const vec3 mouth = inwards * (1.1F - dome_radius(height)) + upwards * height;
    rr::MeshData fall = shapes::surface({4, 8}, [&](vec2 at) {
        const float side = 2 * at.x - 1;
        // The first row lies back in the dark of the cleft.
        const float inside = math::smoothstep(0.125F, 0, at.y);
        const float width =
            0.95F - 0.3F * inside - 0.25F * wave(at.y / 2) + 0.5F * math::smoothstep(0.85F, 1, at.y);
        const vec3 position = mouth + across * (side * width) -
                              upwards * (height * at.y * at.y - 0.4F * inside * (1 - 0.6F * side * side)) +
                              inwards * (1.1F * at.y + width * 0.35F * (1 - side * side) - 0.5F);
        const vec3 color = glm::mix(vec3(1), hex(0xE87050), side * side);
        return shapes::SurfacePoint{position, to_rgba8(glm::mix(color, hex(0x701810), inside))};
    });
    shapes::append(works.lavafalls, game::repeated(std::move(fall), {1.3F, 1.6F}));

    // It pours from a dark cleft, under a crooked brow with teeth.
    const rr::Transform at_mouth{mouth, rr::facing(inwards)};
    shapes::append(works.unshaded,
                   shapes::transformed(ball({0, 0.15F, -0.75F}, {1.25F, 0.65F, 0.4F}, 0x3C0A0C), at_mouth));
    rr::MeshData rocks;
    // Each is a place on the wall and a size.
    for (const vec3 boulder : {vec3{-0.6F, 1.35F, 2.2F},
                               {1.5F, 1, 1.6F},
                               {-2, 0.2F, 1.2F},
                               {1.7F, -0.8F, 1.1F},
                               {-1.5F, -1.6F, 1}}) {
        const rr::MeshData lump = shapes::transformed(
            shapes::icosphere(1, 0), {.rotation = rr::turn(boulder.x + turns * 9, {1, 2, 3})});
        shapes::append(rocks, placed(lump, 0xA88488,
                                     {.position = {boulder.x, boulder.y, -0.8F},
                                      .scale = {boulder.z * 0.8F, 1.15F, 1.3F}}));
    }
    for (const vec2 tooth : {vec2{-1.3F, 1.3F}, {-0.6F, 0.7F}, {0.9F, 0.9F}}) {
        shapes::append(rocks, dripstone({tooth.x, 0.7F, 0.05F}, 0.24F, -tooth.y, tooth.x));
    }
    shapes::append(works.wall, shapes::transformed(rocks, at_mouth));
}

}  // namespace

void add_rockwork(Works& works, const Level& level) {
    works.wall = cavern_wall();
    for (const Slab& slab : level.slabs) {
        if (slab.kind == Slab::Kind::rock) {
            add_crag(works, slab);
        }
    }
    add_basalt(works, level);
    add_dripstones(works);
    float height = 6.8F;
    for (const float turns : lavafall_turns) {
        add_lavafall(works, turns, height);
        height -= 0.5F;
    }
}

}  // namespace gallery::cavern
