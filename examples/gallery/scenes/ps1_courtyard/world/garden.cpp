// The ground, and what stands on it: the fountain, the ring of columns and the plants.

#include <retroraster/kit/noise.hpp>
#include <retroraster/kit/random.hpp>

#include "scenes/ps1_courtyard/world/world.hpp"

namespace gallery::courtyard {
namespace {

constexpr float tile_side = 0.625F;
constexpr int garth_tiles = 12;  ///< From the middle to the arcades.
constexpr int paved_tiles = 17;  ///< To the outer walls.
constexpr float hilltop_radius = 24;

constexpr int ring_columns = 8;
constexpr float ring_radius = 3.4F;
constexpr float column_height = 3.1F;
constexpr Lathe square_block{.sides = 4, .first_turn = 0.125F};
constexpr Lathe round_shaft{.sides = 8, .sides_per_repeat = 8};

Material ground(const rr::Texture& texture) {
    return {.finish = {.texture = &texture, .layer = Layer::ground}, .casts = false};
}

Corners level_square(vec2 corner, float side) {
    const vec3 first{corner.x, 0, corner.y};
    return {first, first + vec3(side, 0, 0), first + vec3(0, 0, side), first + vec3(side, 0, side)};
}

void lay_floor_tile(Site& site, int x, int z, const Corners& square) {
    rr::Random random(101, x, z);
    // Moss comes in patches, and keeps off the way from the chapel to the gate.
    const vec3 middle = within(square, {0.5F, 0.5F});
    const float damp = rr::Noise{102}.smooth(middle.x / 2, middle.z / 2) + std::abs(middle.x) / 11;
    const int age = std::clamp(nearest(damp * 5 + random.between(-0.5F, 2)), 0, floor_tile_sheet.width - 1);
    const int row = ((x + z) & 1) + 2 * random.below(2);
    const vec2 first = vec2(age, row) * float{floor_tile_texels + 1};
    Texels texels = texel_rect(first, first + float{floor_tile_texels});
    if (random.below(2) == 0) {
        std::swap(texels[1], texels[2]);
    }
    site.builder.quad(square, texels, ground(site.textures.floor_tiles));
}

void lay_paving(Site& site) {
    for (int z = -paved_tiles; z < paved_tiles; ++z) {
        for (int x = -paved_tiles; x < paved_tiles; ++x) {
            const Corners square = level_square(vec2(x, z) * tile_side, tile_side);
            const int across = x < 0 ? -x : x + 1;
            const int along = z < 0 ? -z : z + 1;
            const bool indoors = std::max(across, along) > garth_tiles;
            if (indoors && across > 2) {
                site.builder.tiled(square, ground(site.textures.flagstones));
            } else if (!indoors && across + along > 17) {
                site.builder.tiled(square, ground(site.textures.grass));
            } else {
                lay_floor_tile(site, x, z, square);
            }
        }
    }
}

void lay_hilltop(Site& site) {
    constexpr float turf_side = 2.5F;
    constexpr int turfs = 10;
    Material turf = ground(site.textures.grass);
    turf.finish.layer = Layer::hilltop;
    const auto rounded = [](vec3 at) { return at * std::min(hilltop_radius / glm::length(at), 1.0F); };
    for (int z = -turfs; z < turfs; ++z) {
        for (int x = -turfs; x < turfs; ++x) {
            Corners square = level_square(vec2(x, z) * turf_side, turf_side);
            const vec3 middle = glm::abs(within(square, {0.5F, 0.5F}));
            if (std::max(middle.x, middle.z) > 10 && glm::length(middle) < hilltop_radius + 1) {
                std::ranges::transform(square, square.begin(), rounded);
                const bool road = z < 0 && middle.x < turf_side;
                turf.finish.texture = road ? &site.textures.flagstones : &site.textures.grass;
                site.builder.quad(square, texel_rect({0, 0}, vec2(tiling_period)), turf,
                                  Corners{upwards, upwards, upwards, upwards});
            }
        }
    }
}

void pour_water(Site& site, float radius, float level, int rings) {
    const Material water{
        .finish = {.texture = &site.textures.pool, .sort = SortBy::back}, .lit = false, .casts = false};
    constexpr int sides = 16;
    const float texels = whole(site.textures.pool)[3].x / 2;
    const auto point = [&](int side, int ring) {
        return heading(ratio(side % sides, sides)) * (radius * ratio(ring, rings)) + upwards * level;
    };
    Builder::grid({sides, rings}, point, [&](const Corners& cell) {
        Texels mapped;
        std::ranges::transform(cell, mapped.begin(),
                               [&](vec3 at) { return (vec2(at.x, at.z) / radius + 1.0F) * texels; });
        site.builder.quad(cell, mapped, water);
    });
}

/// A curtain of water: streams, under a faint veil.
void spill_water(Site& site, Ring lip, Ring landing) {
    const Ring bulge{math::lerp(lip.radius, landing.radius, 0.65F),
                     math::lerp(lip.height, landing.height, 0.3F), 12};
    const std::array profile{landing, bulge, lip};
    const Lathe shape{.sides = 16, .sides_per_repeat = 2};
    site.builder.lathe(profile, shape,
                       {.finish = {.blend = Blending::add, .two_sided = true, .name = "veil of water"},
                        .tint = hex(0x08181E),
                        .lit = false,
                        .casts = false});
    site.builder.lathe(
        profile, shape,
        {.finish = {.texture = &site.textures.falls, .two_sided = true}, .lit = false, .casts = false});
}

void build_fountain(Site& site) {
    site.builder.place({});
    const Material carved{.finish = {.texture = &site.textures.frieze}};
    const Material step{.finish = {.texture = &site.textures.frieze, .sort = SortBy::back}};
    // What stands in the pool takes the light that the water throws back.
    constexpr vec3 waterlit = hex(0x6C98B8);
    const Material fluted{.finish = {.texture = &site.textures.shaft, .sort = SortBy::back},
                          .tint = waterlit};
    const Material leafy{.finish = {.texture = &site.textures.capital}, .tint = waterlit};
    constexpr Lathe sixteen{.sides = 16};
    site.builder.lathe(std::array<Ring, 3>{{{2.3F, 0, 24}, {2.3F, 0.1F, 21}, {2, 0.1F, 24}}}, sixteen, step);
    site.builder.lathe(
        std::array<Ring, 4>{
            {{2, 0.1F, 24}, {2.04F, 0.58F, 3}, {1.8F, 0.58F, 0}, {pool_radius, pool_level, 4}}},
        sixteen, carved);
    pour_water(site, pool_radius, pool_level, 3);

    site.builder.lathe(std::array<Ring, 3>{{{0.5F, pool_level, 96}, {0.26F, 0.65F, 84}, {0.3F, 1.05F, 66}}},
                       round_shaft, fluted);
    site.builder.lathe(
        std::array<Ring, 5>{
            {{0.28F, 1.02F, 24}, {0.85F, 1.2F, 12}, {1.05F, 1.38F, 4}, {1.05F, 1.45F, 0}, {0.95F, 1.44F, 2}}},
        sixteen, leafy);
    pour_water(site, 0.95F, 1.44F, 2);
    spill_water(site, {1.06F, 1.45F, 0}, {pool_radius * splash_radius, pool_level, 40});

    site.builder.lathe(std::array<Ring, 3>{{{0.28F, 1.44F, 60}, {0.14F, 1.62F, 52}, {0.16F, 1.9F, 40}}},
                       round_shaft, fluted);
    site.builder.lathe(
        std::array<Ring, 4>{{{0.15F, 1.87F, 24}, {0.52F, 2.06F, 5}, {0.54F, 2.14F, 0}, {0.47F, 2.13F, 2}}},
        sixteen, leafy);
    pour_water(site, 0.47F, 2.13F, 1);
    spill_water(site, {0.55F, 2.14F, 0}, {0.66F, 1.44F, 28});
    site.builder.lathe(std::array<Ring, 2>{{{0.14F, 2.13F, 30}, {0.05F, 2.42F, 16}}}, round_shaft, fluted);
}

float column_turns(int column) {
    return ratio(column, ring_columns);
}

/// Returns where its foot is, and leaves the builder placed there.
vec3 build_plinth(Site& site, int column) {
    const vec3 foot = heading(column_turns(column)) * ring_radius;
    site.builder.place({.origin = foot, .turns = column_turns(column) + 0.5F});
    site.builder.lathe(std::array<Ring, 3>{{{0.38F, 0, 24}, {0.38F, 0.36F, 2}, {0, 0.36F, 0}}}, square_block,
                       {.finish = {.texture = &site.textures.frieze, .sort = SortBy::back}});
    return foot;
}

/// A column that has snapped, and so leaves the fountain in view.
void build_stump(Site& site, int column, float height) {
    build_plinth(site, column);
    const Material fluted{.finish = {.texture = &site.textures.shaft}};
    site.builder.lathe(std::array<Ring, 2>{{{0.25F, 0.36F, 96}, {0.175F, 0.48F, 90}}}, round_shaft, fluted);
    const auto rim = [&](int side) { return heading(ratio(side, round_shaft.sides)) * 0.175F; };
    const auto crack = [&](int side) {
        rr::Random random(104, column, side % round_shaft.sides);
        return rim(side) + upwards * (height + rim(side).x * 0.6F + random.between(-0.06F, 0.06F));
    };
    const float flute = whole(site.textures.shaft)[3].x / round_shaft.sides;
    const vec3 base = upwards * 0.48F;
    const vec3 core = upwards * height;
    for (int side = 0; side < round_shaft.sides; ++side) {
        const float left = static_cast<float>(side) * flute;
        const vec3 from = glm::normalize(rim(side));
        const vec3 to = glm::normalize(rim(side + 1));
        site.builder.quad({crack(side), crack(side + 1), rim(side) + base, rim(side + 1) + base},
                          texel_rect({left, 72}, {left + flute, 90}), fluted, Corners{from, to, from, to});
        site.builder.quad({core, core, crack(side), crack(side + 1)}, texel_rect({8, 8}, {20, 20}),
                          {.finish = {.texture = &site.textures.flagstones}},
                          Corners{upwards, upwards, upwards, upwards});
    }
}

void build_ring_column(Site& site, int column) {
    const vec3 foot = build_plinth(site, column);
    site.builder.lathe(std::array<Ring, 6>{{{0.25F, 0.36F, 96},
                                            {0.175F, 0.48F, 90},
                                            {0.175F, 1.1F, 68},
                                            {0.17F, 1.65F, 46},
                                            {0.16F, 2.2F, 24},
                                            {0.145F, 2.7F, 0}}},
                       round_shaft, {.finish = {.texture = &site.textures.shaft}});
    site.builder.lathe(std::array<Ring, 5>{{{0, 2.67F, 24},
                                            {0.21F, 2.67F, 24},
                                            {0.37F, 3, 5},
                                            {0.37F, column_height, 1},
                                            {0, column_height, 0}}},
                       square_block, {.finish = {.texture = &site.textures.capital}});
    site.fixtures.posts.push_back({foot, 0.25F});
    if (column % 2 == 1) {
        site.torch({0, 1.5F, 0.17F});
    }
}

/// What is left of the beam that once joined all the columns.
void build_architrave(Site& site, int first_column, int spans) {
    constexpr int sides_per_span = 4;
    constexpr float inner = ring_radius - 0.19F;
    constexpr float outer = ring_radius + 0.19F;
    constexpr float top = column_height + 0.4F;
    const Material carved{.finish = {.texture = &site.textures.frieze}};
    const Lathe shape{.sides = ring_columns * sides_per_span,
                      .first_turn = column_turns(first_column),
                      .drawn_sides = spans * sides_per_span};
    site.builder.place({});
    site.builder.lathe(
        std::array<Ring, 3>{{{inner, column_height, 21}, {outer, column_height, 24}, {outer, top, 0}}}, shape,
        carved);
    site.builder.lathe(std::array<Ring, 3>{{{outer, top, 3}, {inner, top, 0}, {inner, column_height, 24}}},
                       shape, carved);
    for (const bool last : {false, true}) {
        const float turns =
            last ? column_turns(first_column + spans) + 0.25F : column_turns(first_column) - 0.25F;
        site.builder.place({.turns = turns, .mirrored = last});
        site.builder.quad(upright({inner, top}, {outer, column_height}, 0), texel_rect({0, 0}, {16, 24}),
                          carved);
    }
    for (int span = 0; span < spans; ++span) {
        site.builder.place({.turns = column_turns(first_column + span) + (span == 0 ? 0.035F : 0.085F)});
        site.ivy({0, top + 0.2F, outer}, {1.3F, span == 0 ? 1.7F : 1.2F});
    }
}

void plant_garden(Site& site) {
    rr::Random random(103);
    for (int corner = 0; corner < 4; ++corner) {
        site.builder.place({.turns = ratio(corner, 4)});
        site.plant(site.textures.cypress, {6.2F, 0, 6.2F}, {1.2F, random.between(3.2F, 4.4F)});
        site.plant(site.textures.shrub, {4.9F, 0, 6.6F}, {1.3F, random.between(0.7F, 1.1F)});
        site.plant(site.textures.shrub, {6.6F, 0, 4.9F}, {1.3F, random.between(0.7F, 1.1F)});
    }
    site.builder.place({});
    constexpr int trees = 22;
    for (int tree = 0; tree < trees; ++tree) {
        const vec3 way = heading(ratio(tree, trees) + random.between(-0.015F, 0.015F));
        const float height = random.between(7, 12);
        const vec3 foot = way * random.between(17, 21);
        if (foot.z > 0 || std::abs(foot.x) > 4) {  // The view through the gate stays open.
            site.plant(site.textures.cypress, foot, {height / 4.2F, height});
        }
    }
}

}  // namespace

void build_garden(Site& site) {
    site.builder.place({});
    lay_paving(site);
    lay_hilltop(site);
    build_fountain(site);
    for (const int column : {1, 3, 5, 6, 7}) {
        build_ring_column(site, column);
    }
    build_stump(site, 0, 0.85F);
    build_stump(site, 2, 1.05F);
    build_stump(site, 4, 0.75F);
    build_architrave(site, 5, 2);
    plant_garden(site);
}

}  // namespace gallery::courtyard
