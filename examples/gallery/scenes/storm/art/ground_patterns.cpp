// The patterns of the land, which have their own colours.

#include "frame/modelling.hpp"
#include "frame/tiling_noise.hpp"
#include "scenes/storm/art/textures.hpp"

namespace gallery::storm {
namespace {

using math::smoothstep;

/// Stones lie in a share `plenty` of the cells, each in a ring of its own shade.
vec3 strewn(vec3 earth, const rr::Noise::Cell& cell, float plenty) {
    const float size = 0.4F * smoothstep(1 - plenty, 1 + plenty / 3, luck_of(cell));
    if (size < 0.1F) {
        return earth;
    }
    const vec3 flint = gradient({0x70645C, 0xB09880, 0xE0D4BC}, math::fract(luck_of(cell) * 17));
    return glm::mix(earth * (1 - 0.4F * smoothstep(size * 1.5F, size, cell.nearest)), flint,
                    smoothstep(size, size * 0.75F, cell.nearest));
}

/// `off_rut` is metres from the middle of a wheel's track.
vec3 road_earth(vec2 at, float off_rut) {
    const float packed = smoothstep(0.38F, 0.12F, off_rut);
    const float drag = tiling_noise(4, at, {7, 110}, 2);
    const float clods = tiling_noise(5, at, {26, 34}, 3);
    const float dust = tiling_noise(6, at, {230, 380}, 1);
    const float tread = smoothstep(-0.4F, 0.4F, wave(at.x * 100 + off_rut * 6)) *
                        smoothstep(0.11F, 0.08F, off_rut) * smoothstep(-0.25F, 0.1F, clods);
    const vec3 earth = gradient({0x7C5438, 0xA87850, 0xC49868, 0xDCBC90},
                                0.62F + (0.25F + 0.4F * packed) * drag + (0.6F - 0.35F * packed) * clods +
                                    0.26F * dust - 0.2F * packed - 0.16F * tread);
    return strewn(earth, tiling_cell(7, at, {96, 104}), (0.3F + 0.6F * clods) * (1 - 0.85F * packed) + 0.02F);
}

}  // namespace

namespace patterns {

Grain turf(vec2 at) {
    const float clumps = tiling_noise(1, at, {13, 13}, 3);
    const float blades = tiling_noise(2, at + clumps * 0.02F, {90, 170}, 1);
    const float parched = smoothstep(0.05F, 0.45F, tiling_noise(3, at, {5, 5}, 2));
    const vec3 grass = gradient({0x20481E, 0x3A6E2E, 0x548438, 0x80A050}, 0.5F + 0.55F * (clumps + blades));
    return {glm::mix(grass, hex(0x94904E) * (1 + 0.4F * blades), 0.45F * parched)};
}

Grain road(vec2 at) {
    const float across = (at.y - 0.5F) * road_tile.y;
    const float aside = std::abs(across + 0.12F * tiling_noise(8, at, {3, 3}, 1));
    const float ragged = tiling_noise(9, at, {9, 12}, 3) + 0.3F * tiling_noise(10, at, {110, 200}, 1);
    const float grown = std::max(smoothstep(1.95F, 2.15F, aside + 1.3F * ragged),
                                 smoothstep(0.02F, -0.08F, aside * 0.6F - ragged + 0.06F));
    if (grown >= 1) {
        return turf(at * 2.0F);
    }
    const vec3 earth = road_earth(at, std::abs(aside - rut_offset)) *
                       (1 - 0.22F * smoothstep(1.4F, 2, aside + 1.3F * ragged));
    return {grown > 0 ? glm::mix(earth, turf(at * 2.0F).color, grown) : earth};
}

Grain grit(vec2 at) {
    return {.height = 2.2F * tiling_noise(11, at, {7, 7}, 4)};
}

Grain sand(vec2 at) {
    const float drifts = tiling_noise(12, at, {5, 5}, 3);
    const float ripple = wave(at.x * 15 + 2.2F * drifts) * smoothstep(-0.3F, 0.2F, drifts);
    const float grains = tiling_noise(13, at, {120, 120}, 1);
    const rr::Noise::Cell scuff = tiling_cell(14, at, {13, 13});
    const float dimple = smoothstep(0.42F, 0.1F, scuff.nearest) * smoothstep(0.5F, 1, luck_of(scuff));
    const vec3 color = hex(0xE6CA98) * (0.97F + 0.02F * ripple + 0.09F * (grains + drifts) - 0.1F * dimple);
    return {strewn(color, tiling_cell(15, at, {50, 50}), 0.035F), 0.12F * ripple + drifts - 0.7F * dimple};
}

/// Seen from the side: each clump is bright above and dark below.
Grain canopy(vec2 at) {
    const auto clumps = [](vec2 where) { return tiling_noise(70, where, {24, 30}, 3); };
    const float relief = clumps(at + vec2(0, 0.006F)) - clumps(at);
    const float stands = tiling_noise(72, at, {7, 9}, 4);
    const vec3 tint = gradient({0xA0C0BC, 0xD0E0C8, 0xFCFCC0}, 0.5F + 1.1F * stands + 0.5F * relief);
    return {tint * (0.84F + 0.3F * clumps(at) + 0.55F * relief)};
}

Grain tyre_tracks(vec2 at) {
    const float off_rut = std::abs(std::abs(at.y - 0.62F + 0.9F * (at.x - 0.5F) * (at.x - 0.5F)) - 0.17F);
    const float smear = tiling_noise(111, at, {6, 40}, 3);
    const float tread =
        smoothstep(-0.3F, 0.3F, wave(at.x * 64 + off_rut * 22)) * smoothstep(0.03F, 0.02F, off_rut);
    const float ends = smoothstep(0.5F, 0.3F, std::abs(at.x - 0.5F));
    return {.color = gradient({0x583C28, 0x805838, 0xA87850}, 0.6F + smear - 0.4F * tread),
            .alpha = smoothstep(0.05F, 0.025F, off_rut + smear * 0.04F) * ends * 0.85F};
}

Grain mud(vec2 at) {
    const float lumps = tiling_noise(120, at, {5, 5}, 5);
    return {.color = gradient({0x584028, 0x84603C}, 0.5F + lumps),
            .alpha = 0.5F * smoothstep(0.36F, 0.2F, glm::distance(at, vec2(0.5F)) + lumps * 0.25F)};
}

Grain shade(vec2 at) {
    const vec2 off = glm::abs(at - 0.5F);
    return {.color = hex(0x201810),
            .alpha = 0.95F * smoothstep(0.5F, 0.32F, off.x) * smoothstep(0.5F, 0.22F, off.y)};
}

Grain trodden(vec2 at) {
    const float ragged = tiling_noise(121, at, {7, 7}, 5);
    const float clods = tiling_noise(122, at, {24, 24}, 3);
    const vec3 earth = gradient({0x8C6444, 0xB88C60, 0xD8B488}, 0.5F + clods);
    return {.color = strewn(earth, tiling_cell(123, at, {56, 56}), 0.2F),
            .alpha = smoothstep(0.39F, 0.34F, glm::distance(at, vec2(0.5F)) + 0.25F * ragged + 0.1F * clods)};
}

Grain drifted_sand(vec2 at) {
    const float ragged = tiling_noise(130, at, {8, 8}, 5);
    const float ends = smoothstep(0.5F, 0.38F, std::abs(at.y - 0.5F));
    return {.color = hex(0xE6CA98) * (0.96F + 0.14F * tiling_noise(131, at, {70, 70}, 2)),
            .alpha = smoothstep(0.02F, 0.2F, at.x) * smoothstep(0.72F, 0.52F, at.x + 0.6F * ragged) * ends};
}

}  // namespace patterns
}  // namespace gallery::storm
