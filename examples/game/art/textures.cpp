// Each texture is a function from a place on it, (0, 0) at the top left to (1, 1), to a colour.

#include "art/textures.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <glm/geometric.hpp>

#include <retroraster/kit/math.hpp>
#include <retroraster/kit/noise.hpp>
#include <retroraster/kit/random.hpp>
#include <retroraster/kit/text.hpp>

#include "art/paint.hpp"
#include "art/sculpt.hpp"

namespace game {
namespace {

using glm::vec2;
using glm::vec4;
using rr::math::fract;
using rr::math::smoothstep;

rr::Texture painted(const char* name, rr::Size size, const auto& brush) {
    rr::Image<rr::Rgba8> image(size);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            image(x, y) = rr::to_rgba8(brush((vec2(x, y) + 0.5F) / vec2(size.width, size.height)));
        }
    }
    return rr::Texture(std::move(image), name);
}

/// Noise that tiles, with so many features across and down.
float grain(vec2 at, int across, int down, int octaves = 2) {
    return rr::Noise{7, {across, down}}.fractal(at.x * float(across), at.y * float(down), octaves);
}

rr::Noise::Cell cell(vec2 at, int across, int down) {
    return rr::Noise{3, {across, down}}.cell(at.x * float(across), at.y * float(down));
}

float tone_of(const rr::Noise::Cell& cell) {
    return float(cell.id % 16) / 15;
}

/// How much a cell bulges towards a light above it, from about -1 to 1.
float relief(vec2 at, int across, int down) {
    return (cell(at - vec2(0, 0.1F / float(down)), across, down).nearest - cell(at, across, down).nearest) *
           10;
}

vec4 cut(vec4 color, bool kept) {
    return {glm::vec3(color), kept ? 1 : 0};
}

vec4 grass(vec2 at) {
    const float blades = 0.3F * tone_of(cell(at, 26, 11)) + 0.14F * relief(at, 26, 11);
    return fade(0xa4c4c0, 0xffffe4, 0.45F + 0.45F * grain(at, 4, 4) + blades);
}

vec4 fringe(vec2 at) {
    const float tip = 0.5F + 0.4F * std::abs(rr::math::sin(at.x * 2 * tau)) + 0.25F * grain({at.x, 0}, 12, 1);
    return cut(grass({at.x, at.y / 3}) * fade(0xffffff, 0x7fa8a8, (at.y - tip + 0.25F) * 4), at.y < tip);
}

vec4 cliff(vec2 at) {
    const rr::Noise::Cell slab = cell(at, 4, 7);
    const float light = 0.45F + 0.3F * tone_of(slab) + 0.2F * relief(at, 4, 7) + 0.3F * grain(at, 6, 24);
    return fade(paint(0x8a6884), fade(0xb894a0, 0xfff4dc, light), 0.15F + (slab.second - slab.nearest) * 9);
}

vec4 sand(vec2 at) {
    const float ripple = rr::math::sin((at.y * 6 + grain(at, 3, 3)) * tau);
    return fade(0xe0ccc4, 0xfffff4, 0.65F + 0.2F * ripple + 0.5F * grain(at, 32, 32, 1));
}

vec4 cobbles(vec2 at) {
    const rr::Noise::Cell stone = cell(at, 4, 4);
    const float inside = std::min(stone.second - stone.nearest, 0.85F - stone.nearest);
    const float verge = (0.42F - std::abs(at.x - 0.5F)) * 5 + 0.6F * grain(at, 6, 6);
    const vec4 top = fade(0xd8ac8c, 0xfff0c8, 0.3F + 0.5F * tone_of(stone) + 0.25F * relief(at, 4, 4));
    return cut(fade(paint(0xb08c68), top, std::min(inside, verge - 0.15F) * 12 - 0.6F), verge > 0);
}

vec4 planks(vec2 at) {
    const float board = rr::Random(1, int(at.y * 4)).unit();
    const vec4 wood = fade(0xb07850, 0xf4c488, 0.25F + 0.5F * board + 0.6F * grain(at, 2, 24));
    return fade(paint(0x583850), wood, (0.5F - std::abs(fract(at.y * 4) - 0.5F)) * 11);
}

vec4 masonry(vec2 at) {
    const vec2 brick{at.x * 4 + std::floor(at.y * 8) / 2, at.y * 8};
    const float tone = rr::Random(2, int(brick.x) % 4, int(brick.y)).unit();
    const bool mortar = fract(brick.x) < 0.06F || fract(brick.y) > 0.87F;
    return fade(0xb8a8c0, 0xffffff, (mortar ? 0.15F : 0.65F + 0.35F * tone) + 0.3F * grain(at, 8, 8));
}

vec4 leaves(vec2 at) {
    return fade(0xa0a8c0, 0xfffff0, 0.5F + 0.35F * tone_of(cell(at, 8, 8)) + 0.3F * relief(at, 8, 8));
}

vec4 frond(vec2 at) {
    const float out = std::abs(at.x - 0.5F) * 2;
    const float leaflet = fract(at.y * 9 - out * 1.6F);
    const float width = rr::math::sin((0.1F + 0.9F * at.y) * tau / 2) * (0.55F + 0.5F * leaflet);
    return cut(fade(0x2c8858, 0xb4e05c, out < 0.1F ? 1 : 0.4F * leaflet + 0.5F * at.y), out < width);
}

vec4 ripples(vec2 at) {
    const vec2 bent = at + 0.05F * vec2(grain(at, 5, 5, 1), grain({at.y, at.x}, 5, 5, 1));
    const rr::Noise::Cell wave = cell(bent, 5, 5);
    return fade(0xb0c8dc, 0xffffff, 0.4F * wave.nearest + smoothstep(0.13F, 0, wave.second - wave.nearest));
}

/// Light to add: a band at the top, and a broken one below it.
vec4 foam(vec2 at) {
    const float out = at.y + 0.22F * grain(at, 5, 1);
    const float lace = smoothstep(0.1F, 0.03F, std::abs(out - 0.7F)) * (0.4F + grain(at, 7, 2));
    return fade(0x000000, 0xffffff, smoothstep(0.42F, 0.3F, out) + lace);
}

vec4 plants(vec2 at) {
    constexpr std::array<std::uint32_t, 4> petals{0, 0xfffaf0, 0xff6c8c, 0xb490ff};
    const int kind = int(at.x * 4);
    const vec2 place{fract(at.x * 4) - 0.5F, 1 - at.y};
    for (const vec2 head : {vec2(-0.2F, 0.55F), vec2(0.17F, 0.76F)}) {
        const vec2 from = place - head;
        if (kind > 0 && length(from) < 0.17F + 0.04F * rr::math::cos(5 * rr::math::atan2(from.x, from.y))) {
            return paint(length(from) < 0.07F ? 0xffc830 : petals[kind]);
        }
    }
    const float blade = place.x / (0.07F + 0.2F * place.y);
    const float height = (kind == 0 ? 0.95F : 0.65F) - 0.13F * std::abs(std::round(blade));
    const bool kept =
        std::abs(blade) < 2.5F && place.y < height * (1 - 1.5F * std::abs(blade - std::round(blade)));
    return cut(fade(0x449858, 0xd8f070, place.y * 1.4F), kept);
}

/// Puffs in a heap, each lit from above, the lower ones in front.
vec4 cloud(vec2 at) {
    vec4 color = paint(0xffe4d0, 0);
    rr::Random random(5);
    for (int puff = 0; puff < 46; ++puff) {
        const float low = float(puff) / 46;
        const vec2 middle{1 + random.between(-1, 1) * (0.12F + 0.72F * low), 0.28F + 0.62F * low};
        const vec2 from = (vec2(at.x * 2, at.y) - middle) / random.between(0.11F, 0.21F - 0.07F * low);
        if (length(from) + 0.15F * grain(at, 24, 12) < 1 && at.y < 0.93F) {
            color = fade(0xfff6e4, 0xe8a8bc, 0.3F * (from.y + 0.6F * from.x) + 1.1F * at.y - 0.2F);
        }
    }
    return color;
}

vec4 glow(vec2 at) {
    const float near = std::max(1 - 2 * length(at - 0.5F), 0.0F);
    return fade(0x000000, 0xffffff, near * near * 1.3F);
}

vec4 sparkle(vec2 at) {
    const vec2 from = abs(at - 0.5F) * 2.0F;
    return fade(0x000000, 0xffffff, (1.05F - std::sqrt(from.x) - std::sqrt(from.y)) * 4);
}

vec4 puff(vec2 at) {
    return cut(fade(0xffffff, 0xd0d8f0, at.x + at.y - 0.8F), length(at - 0.5F) < 0.48F);
}

/// Wraps the hero's head, with the nose in the middle.
vec4 face(vec2 at) {
    const vec2 place{std::abs(at.x - 0.5F) * 2, at.y};
    const auto oval = [&](vec2 middle, vec2 radii) { return (1 - length((place - middle) / radii)) * 7; };
    vec4 color = fade(0xf07828, 0xffa040, at.y * 2);
    color = fade(color, paint(0xfff4e0), oval({0.2F, 0.8F}, {0.42F, 0.27F}) * 4);
    color = fade(color, paint(0xffa098), oval({0.3F, 0.62F}, {0.06F, 0.035F}) / 2);
    color = fade(color, paint(0xfff4e0), oval({0.15F, 0.31F}, {0.036F, 0.022F}));
    color = fade(color, paint(0x301838), oval({0.165F, 0.48F}, {0.056F, 0.098F}));
    return fade(color, paint(0xffffff), oval({0.155F, 0.44F}, {0.024F, 0.034F}));
}

vec4 star(vec2 at) {
    const vec2 from = (at - vec2(0.5F, 0.54F)) * 2.0F;
    const float spoke = (fract(rr::math::atan2(from.x, -from.y) * 5 / tau + 0.5F) - 0.5F) * tau / 5;
    const float edge = length(from) * rr::math::cos(std::abs(spoke) - 1.08F);
    return cut(edge > 0.38F ? paint(0x582848) : fade(0xfff8a0, 0xffa820, at.y * 1.2F), edge < 0.52F);
}

/// The built-in font, swollen into round letters with a rim and a shadow.
rr::Texture logo() {
    rr::Image<rr::Rgba8> letters({48, 24}, {0, 0, 0, 0});
    rr::draw_text(letters, {3, 2}, "LANTERN");
    rr::draw_text(letters, {12, 12}, "COVE");
    const auto ink = [&](vec2 at) {
        const vec2 place = at * vec2(48, 24) + vec2(0, 0.7F * rr::math::sin(at.x * tau / 2) - 0.5F);
        float sum = 0;
        for (int near = 0; near < 25; ++near) {
            const glm::ivec2 dot =
                clamp(glm::ivec2(place) + glm::ivec2(near % 5, near / 5) - 2, {0, 0}, {47, 23});
            const vec2 from = place - vec2(dot) - 0.5F;
            sum += letters(dot.x, dot.y).a > 0 ? rr::math::exp(-1.5F * glm::dot(from, from)) : 0;
        }
        return sum;
    };
    return painted("logo", {192, 96}, [&](vec2 at) {
        const float here = ink(at);
        const vec4 gold = fade(0xfff8b0, 0xff8838, fract((at.y * 24 - 2) / 10) * 1.4F - 0.15F);
        const vec4 lit = fade(gold, paint(0xffffff), (here - ink(at - vec2(0, 0.012F))) * 1.6F - 0.2F);
        return cut(fade(paint(0x48245c), lit, (here - 0.42F) * 6), here + ink(at - vec2(0, 0.025F)) > 0.07F);
    });
}

}  // namespace

Textures paint_textures() {
    return {.grass = painted("grass", {128, 128}, grass),
            .fringe = painted("fringe", {64, 32}, fringe),
            .cliff = painted("cliff", {128, 128}, cliff),
            .sand = painted("sand", {64, 64}, sand),
            .cobbles = painted("cobbles", {64, 64}, cobbles),
            .planks = painted("planks", {64, 64}, planks),
            .masonry = painted("masonry", {64, 64}, masonry),
            .leaves = painted("leaves", {64, 64}, leaves),
            .frond = painted("frond", {32, 64}, frond),
            .ripples = painted("ripples", {128, 128}, ripples),
            .foam = painted("foam", {64, 32}, foam),
            .plants = painted("plants", {128, 32}, plants),
            .cloud = painted("cloud", {128, 64}, cloud),
            .glow = painted("glow", {64, 64}, glow),
            .sparkle = painted("sparkle", {32, 32}, sparkle),
            .puff = painted("puff", {16, 16}, puff),
            .face = painted("face", {128, 64}, face),
            .star = painted("star", {32, 32}, star),
            .logo = logo()};
}

}  // namespace game
