// The four ranges, the gatehouse, the chapel and the tower. Each range is built as if it were the one at -z,
// and half of it at a time. A depth is a distance from the fountain, so it is -z.
//
// Neighbouring faces share their corners wherever they can: a corner in the middle of another face's edge
// opens a crack when it snaps to a pixel. Where they cannot, they overlap a little.

#include "scenes/ps1_courtyard/world/world.hpp"

namespace gallery::courtyard {
namespace {

constexpr float course = 1.25F;  ///< The side of a wall's cell.
constexpr float bay = 2 * course;
constexpr float overlap = 0.06F;

constexpr float arcade_front = 7.5F;
constexpr float arcade_back = 8;
constexpr float walk_back = 10;
constexpr float outer_face = 10.6F;
constexpr float portal_front = 7;

constexpr float springing = 2.1F;
constexpr float ceiling = 3 * course;
constexpr vec2 eave{7.1F, 3.65F};
constexpr vec2 roof_ridge{outer_face, 4 * course};

float roof_height(float depth) {
    return math::lerp(eave.y, roof_ridge.y, (depth - eave.x) / (roof_ridge.x - eave.x));
}

/// A wall along z that faces +x.
Corners flank(float x, float near_depth, float far_depth, float top, float bottom = 0) {
    return {vec3(x, top, -near_depth), vec3(x, top, -far_depth), vec3(x, bottom, -near_depth),
            vec3(x, bottom, -far_depth)};
}

/// A wall with a round arch through it, above the height where the arch springs.
struct Arch {
    float middle;
    float springing;
    float inner;  ///< The radii of its ring of wedges.
    float outer;
    float front;
    float back;
    float apex;       ///< The wall's height in the middle.
    float slope = 0;  ///< How fast that falls to either side.
    int segments = 8;
    int rows = 1;

    [[nodiscard]] vec2 point(int segment, float radius) const {
        const vec3 way = heading(ratio(segment, 2 * segments) - 0.25F);
        return {middle + way.x * radius, springing + way.z * radius};
    }
    [[nodiscard]] float top(float x) const { return apex - slope * std::abs(x - middle); }
};

/// Calls `face(z, orient)` for the front of a wall and for its back. `orient` turns corners to face outwards.
template <typename BuildFace>
void on_both_faces(float front, float back, BuildFace face) {
    face(-front, [](const Corners& corners) { return corners; });
    face(-back, turned_over);
}

void build_arch(Site& site, const Arch& arch) {
    const Material wedges{.finish = {.texture = &site.textures.voussoirs, .sort = SortBy::back}};
    const int soffit_cells = static_cast<int>(std::ceil((arch.back - arch.front) / course));
    for (int i = 0; i < arch.segments; ++i) {
        const std::array inner{arch.point(i, arch.inner), arch.point(i + 1, arch.inner)};
        const std::array outer{arch.point(i, arch.outer), arch.point(i + 1, arch.outer)};
        on_both_faces(arch.front, arch.back, [&](float z, auto orient) {
            site.builder.quad(
                orient({vec3(outer[0], z), vec3(outer[1], z), vec3(inner[0], z), vec3(inner[1], z)}),
                whole(site.textures.voussoirs), wedges);
            site.wall(
                orient({vec3(outer[0].x, arch.top(outer[0].x), z), vec3(outer[1].x, arch.top(outer[1].x), z),
                        vec3(outer[0], z), vec3(outer[1], z)}),
                {1, arch.rows});
        });
        const Corners soffit{vec3(inner[0], -arch.front), vec3(inner[1], -arch.front),
                             vec3(inner[0], -arch.back), vec3(inner[1], -arch.back)};
        if (soffit_cells == 1) {
            site.builder.quad(soffit, texel_rect({0, 5}, {32, 10}), wedges);
        } else {
            site.wall(soffit, {1, soffit_cells});
        }
    }
}

void build_arcade_column(Site& site, const Placement& range, float x) {
    const vec3 foot = site.builder.to_world({x, 0, -(arcade_front + arcade_back) / 2});
    const Lathe square{.sides = 4, .first_turn = 0.125F};
    site.builder.place({.origin = foot});
    site.builder.lathe(std::array<Ring, 3>{{{0.36F, 0, 24}, {0.36F, 0.3F, 2}, {0.2F, 0.38F, 0}}}, square,
                       {.finish = {.texture = &site.textures.frieze, .sort = SortBy::back}});
    site.builder.lathe(std::array<Ring, 2>{{{0.18F, 0.34F, 96}, {0.16F, 1.68F, 40}}},
                       {.sides = 6, .sides_per_repeat = 6}, {.finish = {.texture = &site.textures.shaft}});
    site.builder.lathe(
        std::array<Ring, 3>{{{0.21F, 1.64F, 24}, {0.36F, 2, 5}, {0.36F, springing + 0.02F, 0}}}, square,
        {.finish = {.texture = &site.textures.capital}});
    site.fixtures.posts.push_back({foot, 0.22F});
    site.builder.place(range);
}

/// Half a pier, where an arcade ends at `end` and its opening at `jamb`.
void build_respond(Site& site, float jamb, float end) {
    const float left = std::min(jamb, end);
    const float right = std::max(jamb, end);
    for (const auto& [top, bottom] : {std::pair(springing, course), {course, 0}}) {
        on_both_faces(arcade_front, arcade_back, [&](float z, auto orient) {
            site.wall(orient(upright({left, top}, {right, bottom}, z)));
        });
        const Corners side = flank(jamb, arcade_front, arcade_back, top, bottom);
        site.wall(jamb > end ? side : turned_over(side));
        if (jamb < end) {  // In the corner, the back carries on to meet the next range's.
            site.wall(turned_over(upright({end, top}, {arcade_back, bottom}, -arcade_back)));
        }
    }
}

/// Runs a cross-section of (depth, height) points from `first_x` to the mitre in the corner. It faces the
/// fountain where it rises.
void sweep(float first_x, std::initializer_list<vec2> section,
           const std::function<void(const Corners&)>& emit) {
    constexpr float last_square_x = 5 * course;
    constexpr int mitre_cells = 3;
    const int square_cells = nearest((last_square_x - first_x) / course);
    const int rows = static_cast<int>(section.size()) - 1;
    const auto point = [&](int column, int row) {
        const vec2 at = std::span(section)[rows - row];
        const float x = column <= square_cells
                            ? first_x + static_cast<float>(column) * course
                            : math::lerp(last_square_x, at.x, ratio(column - square_cells, mitre_cells));
        return vec3(x, at.y, -at.x);
    };
    Builder::grid({square_cells + mitre_cells, rows}, point, emit);
}

void build_half_range(Site& site, const Placement& range, float first_x) {
    site.builder.place(range);
    const int first_bay = nearest(first_x / bay);
    for (int index = first_bay; index < 3; ++index) {
        const float left = static_cast<float>(index) * bay;
        build_arch(site, {.middle = left + course,
                          .springing = springing,
                          .inner = 1,
                          .outer = course,
                          .front = arcade_front,
                          .back = arcade_back,
                          .apex = ceiling});
        if (index > first_bay || (index == 0 && !range.mirrored)) {
            build_arcade_column(site, range, left);
        }
    }
    build_respond(site, arcade_front - 0.25F, arcade_front);
    site.wall(turned_over(upright({arcade_front, ceiling}, {arcade_back, springing}, -arcade_back)));
    if (first_bay > 0) {
        build_respond(site, first_x + 0.25F, first_x);
    }

    const auto of_stone = [&](const Corners& cell) { site.wall(cell); };
    const auto of_wood = [&](const Corners& cell) {
        site.builder.tiled(cell, {.finish = {.texture = &site.textures.rafters, .sort = SortBy::back}});
    };
    const auto of_tiles = [&](const Corners& cell) {
        // The eaves must cover the top of the arcade just under them, yet stay behind a portal beside them.
        const bool by_portal = first_bay > 0 && cell[0].x == first_x;
        Material tiles = site.roof;
        tiles.finish.sort = cell[2].y == eave.y && !by_portal ? SortBy::front : SortBy::middle;
        site.builder.tiled(cell, tiles);
    };
    constexpr float rafters = ceiling - overlap;
    constexpr vec2 drip{eave.x, eave.y - 0.12F};
    sweep(first_x, {{walk_back, 0}, {walk_back, course}, {walk_back, bay}, {walk_back, rafters}}, of_stone);
    sweep(first_x, {{walk_back, rafters}, {9, rafters}, {arcade_back - overlap, rafters}}, of_wood);
    sweep(first_x, {{arcade_front + overlap, rafters}, drip}, of_wood);
    sweep(
        first_x,
        {drip, eave, glm::mix(eave, roof_ridge, 1 / 3.0F), glm::mix(eave, roof_ridge, 2 / 3.0F), roof_ridge},
        of_tiles);
    sweep(first_x,
          {roof_ridge, {outer_face, ceiling}, {outer_face, bay}, {outer_face, course}, {outer_face, 0}},
          of_stone);

    site.torch({first_bay > 0 ? 3.75F : course, 1.6F, -walk_back});
    site.torch({6.25F, 1.6F, -walk_back});

    site.builder.place({.turns = range.turns + 0.5F, .mirrored = range.mirrored});
    for (const float x : {4.4F, 8.1F}) {
        site.window(site.textures.lancet_window, {x, 2.9F, outer_face}, {0.7F, 1.4F});
    }
}

/// A gabled hall through the middle of a range, `courses` high at its eaves, with a tunnel through it.
void build_portal(Site& site, float turns, int courses) {
    constexpr float slope = 0.7F;
    const float eaves = static_cast<float>(courses) * course;
    const Arch arch{.middle = 0,
                    .springing = bay,
                    .inner = 1.5F,
                    .outer = 1.9F,
                    .front = portal_front,
                    .back = outer_face,
                    .apex = eaves + slope * bay,
                    .slope = slope,
                    .segments = 10,
                    .rows = courses - 1};
    site.builder.place({.turns = turns});
    build_arch(site, arch);

    for (const bool mirrored : {false, true}) {
        site.builder.place({.turns = turns, .mirrored = mirrored});
        on_both_faces(portal_front, outer_face, [&](float z, auto orient) {
            site.wall(orient(upright({arch.inner, bay}, {arch.outer, 0}, z)), {1, 2});
            site.wall(orient(upright({arch.outer, bay}, {bay, 0}, z)), {1, 2});
            site.wall(orient({vec3(arch.outer, arch.top(arch.outer), z), vec3(bay, eaves, z),
                              vec3(arch.outer, bay, z), vec3(bay, bay, z)}),
                      {1, arch.rows});
        });
        site.wall(turned_over(flank(arch.inner, portal_front, outer_face, bay)), {3, 2});

        // The side wall is left out where the range hides it.
        site.wall(flank(bay, portal_front, arcade_front + overlap, bay), {1, 2});
        site.wall(flank(bay, portal_front, arcade_front + overlap, eaves, bay), {1, arch.rows});
        site.wall(flank(bay, arcade_back - overlap, walk_back + overlap, ceiling), {2, 3});
        Corners above_roof = flank(bay, arcade_front, outer_face, eaves);
        above_roof[2].y = roof_height(arcade_front) - overlap;
        above_roof[3].y = roof_ridge.y - overlap;
        site.wall(above_roof, {3, courses - 3});

        const float lip = bay + 0.3F;
        const auto roof_at = [&](float x, float depth, float lift) {
            return vec3(x, arch.top(x) + lift, -depth);
        };
        const float near = portal_front - 0.3F;
        const float far = outer_face + 0.3F;
        constexpr float top = 0.14F;
        constexpr float under = -overlap;
        const Material timber{.finish = {.texture = &site.textures.rafters, .sort = SortBy::back}};
        site.builder.panel(
            {roof_at(0, near, top), roof_at(0, far, top), roof_at(lip, near, top), roof_at(lip, far, top)},
            {3, 3}, site.roof);
        site.builder.panel({roof_at(lip, near, top), roof_at(lip, far, top), roof_at(lip, near, under),
                            roof_at(lip, far, under)},
                           {3, 1}, site.roof);
        site.builder.panel({roof_at(lip, near, under), roof_at(lip, far, under),
                            roof_at(bay - overlap, near, under), roof_at(bay - overlap, far, under)},
                           {3, 1}, timber);
        on_both_faces(near, far, [&](float z, auto orient) {
            const float wall = -z < portal_front ? portal_front + overlap : outer_face - overlap;
            site.builder.panel(orient({roof_at(0, -z, top), roof_at(lip, -z, top), roof_at(0, -z, under),
                                       roof_at(lip, -z, under)}),
                               {3, 1}, site.roof);
            site.builder.panel(orient({roof_at(0, -z, under), roof_at(lip, -z, under),
                                       roof_at(0, wall, under), roof_at(lip, wall, under)}),
                               {3, 1}, timber);
        });
    }
    site.builder.place({.turns = turns});
}

void build_gatehouse(Site& site) {
    build_portal(site, 0, 5);
    site.builder.place({.origin = {-1.5F, 0, -9}, .turns = 0.25F});
    site.torch({0, 1.7F, 0});
    site.builder.place({});
    site.window(site.textures.lancet_window, {0, 6, -portal_front}, {0.75F, 1.5F});
    for (const float x : {-1.75F, 1.75F}) {
        site.fixtures.banners.push_back({{x, 6, -portal_front + 0.2F}, {0, 0, 1}});
        site.brazier({x * 1.2F, 0, -portal_front + 0.5F});
    }
}

void build_chapel(Site& site) {
    build_portal(site, 0.5F, 6);
    site.window(site.textures.rose_window, {0, 6.3F, -portal_front}, {2.8F, 2.8F});

    site.torch({-2, 1.7F, -portal_front});
    site.torch({2, 1.7F, -portal_front});
    // The door is a fan of planks that fills the arch, at either end of the tunnel.
    const Arch arch{
        .middle = 0, .springing = bay, .inner = 1.56F, .outer = 0, .front = 0, .back = 0, .apex = 0};
    const Material planks{
        .finish = {.texture = &site.textures.door, .sort = SortBy::back, .two_sided = true}};
    for (int i = 0; i < arch.segments; ++i) {
        const vec2 left = arch.point(i, arch.inner);
        const vec2 right = arch.point(i + 1, arch.inner);
        const auto corner = [&](int column, int row) {
            const vec2 top = column == 0 ? left : right;
            return vec3(top.x, top.y * ratio(3 - row, 3), -8.2F);
        };
        Builder::grid({1, 3}, corner, [&](const Corners& cell) {
            Texels texels;
            std::ranges::transform(cell, texels.begin(),
                                   [](vec3 at) { return vec2(std::abs(at.x) * 30, 128 - at.y * 31); });
            site.builder.quad(cell, texels, planks);
        });
    }
}

void build_tower(Site& site) {
    constexpr vec3 foot{-6.6F, 0, -outer_face - 2.2F};
    constexpr float half = 1.6F;
    constexpr float top = 8 * course;
    for (int side = 0; side < 4; ++side) {
        site.builder.place({.origin = foot, .turns = ratio(side, 4)});
        site.wall(upright({-half, top}, {half, 0}, half), {3, 8});
        for (const float x : {-0.55F, 0.55F}) {
            site.window(site.textures.lancet_window, {x, top - 1.3F, half}, {0.7F, 1.5F});
        }
        constexpr float lip = half + 0.35F;
        constexpr float flare = 1.15F;
        const vec3 tip{0, top + 4.2F, 0};
        const Corners skirt{vec3(-flare, top + 0.7F, flare), vec3(flare, top + 0.7F, flare),
                            vec3(-lip, top - 0.2F, lip), vec3(lip, top - 0.2F, lip)};
        site.builder.panel({tip, tip, skirt[0], skirt[1]}, {3, 3}, site.roof);
        site.builder.panel(skirt, {3, 1}, site.roof);
        site.builder.panel({skirt[2], skirt[3], vec3(-half, top - overlap, half - overlap),
                            vec3(half, top - overlap, half - overlap)},
                           {3, 1}, {.finish = {.texture = &site.textures.rafters, .sort = SortBy::back}});
    }
}

void hang_ivy(Site& site) {
    struct Growth {
        float turns;
        float x;
        vec2 size;
    };
    constexpr std::array<Growth, 9> growths{{{0, -5, {2, 2}},
                                             {0, 6.7F, {1.5F, 2.3F}},
                                             {0.25F, -2.5F, {2.2F, 1.8F}},
                                             {0.25F, 5, {1.8F, 2.2F}},
                                             {0.5F, 5, {2.2F, 2}},
                                             {0.5F, -6.6F, {1.6F, 1.7F}},
                                             {0.75F, 0, {2, 1.9F}},
                                             {0.75F, -5, {1.7F, 2.3F}},
                                             {0.75F, 6.5F, {1.8F, 1.5F}}}};
    for (const Growth& growth : growths) {
        site.builder.place({.turns = growth.turns});
        site.ivy({growth.x, eave.y - 0.1F, -arcade_front}, growth.size);
    }
}

}  // namespace

void build_cloister(Site& site) {
    for (int side = 0; side < 4; ++side) {
        for (const bool mirrored : {false, true}) {
            build_half_range(site, {.turns = ratio(side, 4), .mirrored = mirrored}, side % 2 == 0 ? bay : 0);
        }
    }
    build_gatehouse(site);
    build_chapel(site);
    build_tower(site);
    hang_ivy(site);
}

}  // namespace gallery::courtyard
