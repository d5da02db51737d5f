#include <retroraster/kit/noise.hpp>

#include "scenes/ps1_courtyard/world/world.hpp"

namespace gallery::courtyard {
namespace {

constexpr Material iron{
    .finish = {.nearer = 0.15F, .name = "ironwork"}, .tint = hex(0x30262A), .casts = false};

/// How far what hangs on a wall stands off it.
constexpr float stand_off = 0.04F;

}  // namespace

float flicker(int group, float time) {
    return 1 + 0.42F * rr::Noise{121}.fractal(time * 5, static_cast<float>(group) * 7.5F, 2);
}

Site build_site(const Textures& textures) {
    Site site(textures);
    build_cloister(site);
    build_garden(site);
    return site;
}

Site::Site(const Textures& all_textures)
    : textures(all_textures), roof{.finish = {.texture = &textures.roof_tiles}} {}

void Site::wall(const Corners& corners, rr::Size cells) {
    Builder::grid(
        cells, [&](int x, int y) { return within(corners, {ratio(x, cells.width), ratio(y, cells.height)}); },
        [&](const Corners& cell) {
            const bool low = cell[0].y < 1.3F;
            builder.tiled(cell, {.finish = {.texture = low ? &textures.mossy_masonry : &textures.masonry,
                                            .sort = SortBy::back}});
        });
}

void Site::torch(vec3 mount) {
    const vec3 head = mount + vec3(0, 0.3F, 0.28F);
    const vec3 foot = mount - vec3(0, 0.2F, 0);
    constexpr int sides = 4;
    for (int side = 0; side < sides; ++side) {
        const vec3 left = heading(ratio(side, sides));
        const vec3 right = heading(ratio(side + 1, sides));
        const vec3 neck = glm::mix(head, foot, 0.3F);
        builder.quad({head + left * 0.09F, head + right * 0.09F, neck + left * 0.035F, neck + right * 0.035F},
                     {}, iron);
        builder.quad({neck + left * 0.035F, neck + right * 0.035F, foot + left * 0.02F, foot + right * 0.02F},
                     {}, iron);
    }
    kindle(head, 1);
}

void Site::brazier(vec3 foot) {
    Builder stand;
    stand.lathe(std::array<Ring, 6>{{{0.26F, 0, 0},
                                     {0.06F, 0.16F, 0},
                                     {0.045F, 0.8F, 0},
                                     {0.24F, 0.94F, 0},
                                     {0.33F, 1.12F, 0},
                                     {0, 1.08F, 0}}},
                {.sides = 6}, iron);
    for (Patch patch : stand.patches()) {
        for (vec3& position : patch.positions) {
            position += foot;
        }
        builder.quad(patch.positions, {}, iron, patch.normals);
    }
    kindle(foot + vec3(0, 1.1F, 0), 1.7F);
}

void Site::ivy(vec3 top, vec2 size) {
    constexpr vec3 leafy = hex(0x487870);  // Untinted, it turns yellow by a torch.
    const Corners front =
        upright({top.x - size.x / 2, top.y}, {top.x + size.x / 2, top.y - size.y}, top.z + stand_off);
    builder.card(
        front, {2, 2},
        {.finish = {.texture = &textures.ivy, .sort = SortBy::front}, .tint = leafy, .casts = false});
    // From behind, it is the wall that hides the ivy.
    builder.card(turned_over(front), {2, 2},
                 {.finish = {.texture = &textures.ivy, .sort = SortBy::back}, .tint = leafy, .casts = false});
}

void Site::window(const rr::Texture& glass, vec3 center, vec2 size) {
    const vec2 half{size.x / 2, -size.y / 2};
    builder.card(upright(vec2(center) - half, vec2(center) + half, center.z + stand_off), {2, 2},
                 {.finish = {.texture = &glass, .sort = SortBy::front},
                  .tint = hex(0x989898),
                  .lit = false,
                  .casts = false});
}

// Each card is cut at the stem, so that none passes through another and all can be sorted.
void Site::plant(const rr::Texture& foliage, vec3 foot, vec2 size) {
    const Material leaves{.finish = {.texture = &foliage, .two_sided = true}, .casts = false};
    const vec2 last = whole(foliage)[3];
    constexpr int fins = 6;
    for (int fin = 0; fin < fins; ++fin) {
        const vec3 way = heading(ratio(fin, fins) + foot.x);
        const vec3 tip = foot + way * (size.x / 2);
        const vec3 rise = upwards * size.y;
        const vec3 outwards = glm::normalize(way + upwards);
        builder.quad({foot + rise, tip + rise, foot, tip},
                     texel_rect({last.x / 2, 0}, {fin % 2 == 0 ? 0 : last.x, last.y}), leaves,
                     Corners{upwards, outwards, way, way});
    }
}

void Site::kindle(vec3 position, float size) {
    fixtures.flames.push_back(
        {builder.to_world(position), size, static_cast<int>(fixtures.flames.size() % 2)});
}

}  // namespace gallery::courtyard
