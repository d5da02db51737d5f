#include <array>

#include <retroraster/kit/noise.hpp>
#include <retroraster/kit/random.hpp>

#include "scenes/ps1_courtyard/art/paintings.hpp"

namespace gallery::courtyard {
namespace {

constexpr rr::Size tile{tiling_period, tiling_period};
constexpr float period = tiling_period;

/// Noise that tiles with the texture and has `features` bumps across it.
float mottle(std::uint32_t seed, vec2 at, int features, int octaves = 2) {
    const vec2 scaled = at * (static_cast<float>(features) / period);
    return rr::Noise{seed, {features, features}}.fractal(scaled.x, scaled.y, octaves);
}

/// Where a texel is within a block of a wall or floor.
struct Block {
    rr::Random random;  ///< The block's own.
    float edge;         ///< Texels to the nearest joint, with the corners rounded off.
    float down;         ///< From 0 at its top to 1 at its bottom.
};

/// Lays courses of the given heights, each of about `per_course` blocks of uneven lengths.
template <std::size_t Courses>
Block find_block(std::uint32_t seed, vec2 at, const std::array<float, Courses>& heights, int per_course) {
    int course = 0;
    for (; at.y >= heights[course]; ++course) {
        at.y -= heights[course];
    }
    rr::Random layout(seed, course);
    const int blocks = per_course + layout.below(2);
    const float pitch = period / static_cast<float>(blocks);
    const auto joint = [&](int index) {
        const float shift = index % blocks == 0 ? 0 : rr::Random(seed, course, index).between(-0.25F, 0.25F);
        return std::floor((static_cast<float>(index) + shift) * pitch + 0.01F);
    };
    const float x = std::fmod(at.x + static_cast<float>(layout.below(tiling_period)), period);
    int index = 0;
    while (x >= joint(index + 1)) {
        ++index;
    }
    // The joint itself is the last row and column of each block.
    const vec2 inside{std::min(x - joint(index) + 0.5F, joint(index + 1) - x - 0.5F),
                      std::min(at.y + 0.5F, heights[course] - at.y - 0.5F)};
    constexpr float corner = 2.5F;
    const float edge = std::min(inside.x, inside.y) > corner
                           ? std::min(inside.x, inside.y)
                           : corner - glm::length(glm::max(corner - inside, 0.0F));
    return {rr::Random(seed + 1, course, index), edge, at.y / heights[course]};
}

Relief weathered_block(Block block, vec2 at) {
    const vec3 hue = gradient({0x847E78, 0x9A8F7A, 0xA39478, 0xAD9A7C}, block.random.unit());
    const float tone = block.random.between(0.86F, 1.12F);
    const float edge = block.edge + std::min(mottle(3, at, 16) * 2.4F + 0.3F, 0.0F);
    const float grain = mottle(4, at, 24) * 0.16F + mottle(5, at, 4, 3) * 0.22F;
    const vec3 face = hue * (tone + grain + 0.06F - 0.14F * block.down);
    const float pit = math::smoothstep(0.27F, 0.4F, mottle(6, at, 20));
    return {glm::mix(hex(0x655B54), face, math::smoothstep(-0.1F, 0.9F, edge)),
            std::clamp(edge, 0.0F, 1.3F) * 0.7F - pit * 0.5F + mottle(7, at, 10) * 0.9F};
}

Block wall_block(vec2 at) {
    return find_block(11, at, std::array{13.0F, 10.0F, 14.0F, 11.0F, 12.0F, 9.0F, 13.0F, 14.0F}, 4);
}

/// Grows moss over `stone` where `growth` is above 0.
Relief overgrow(Relief stone, float growth, vec2 at) {
    const float tuft = mottle(8, at, 32);
    const float cover = math::smoothstep(0, 0.14F, growth + tuft * 0.3F);
    const vec3 moss = gradient({0x3A5230, 0x4F6B3A, 0x7C9648}, 0.45F + tuft * 1.3F + growth * 0.3F);
    return {glm::mix(stone.color, moss, cover), math::lerp(stone.height, 0.9F + tuft, cover)};
}

/// The inlay of a floor tile, from 0 to 1, with `place` from -1 to 1: a quatrefoil on red, a lozenge on pale.
float inlay(vec2 place, bool red) {
    const vec2 folded = glm::abs(place);
    if (!red) {
        return math::smoothstep(0.13F, 0.05F, std::abs(folded.x + folded.y - 0.55F));
    }
    const float petal =
        glm::distance(vec2(std::max(folded.x, folded.y), std::min(folded.x, folded.y)), {0.33F, 0});
    return math::smoothstep(0.26F, 0.18F, petal);
}

}  // namespace

Canvas paint_masonry() {
    return carve(tile, [](vec2 at) { return weathered_block(wall_block(at), at); });
}

Canvas paint_mossy_masonry() {
    return carve(tile, [](vec2 at) {
        const Block block = wall_block(at);
        Relief stone = weathered_block(block, at);
        const float damp = math::smoothstep(period / 2, period, at.y);
        stone.color *= glm::mix(vec3(1), vec3(0.76F, 0.82F, 0.72F), damp);
        const float in_joint = math::smoothstep(3, 0, block.edge);
        return overgrow(stone, damp * (0.6F + 0.35F * in_joint + mottle(9, at, 6, 3) * 1.5F) - 0.55F, at);
    });
}

Canvas paint_flagstones() {
    return carve(tile, [](vec2 at) {
        return weathered_block(find_block(21, at, std::array{24.0F, 22.0F, 26.0F, 24.0F}, 3), at);
    });
}

Canvas paint_roof_tiles() {
    return carve(tile, [](vec2 at) {
        constexpr vec2 pantile{8, 12};
        const float across = math::fract(at.x / pantile.x);
        const float arch = math::sin(across * full_turn / 2);
        const float rows = (at.y - arch * 2.5F + period) / pantile.y;
        const float down = math::fract(rows);
        rr::Random own(31, static_cast<int>(at.x / pantile.x), static_cast<int>(rows) % 8);
        const vec3 clay = gradient({0x84402F, 0xA8543A, 0xB45E3E, 0xCB7F50}, own.unit());
        const float lichen = math::smoothstep(0.12F, 0.4F, mottle(32, at, 5, 4));
        const float shade = (0.6F + 0.45F * arch) * (0.62F + 0.45F * math::smoothstep(0, 0.45F, down));
        return Relief{glm::mix(clay, hex(0x8C8A5A), lichen * 0.7F) * shade, arch * 1.2F};
    });
}

Canvas paint_rafters() {
    return carve(tile, [](vec2 at) {
        const float across = std::fmod(at.x + 4, 24.0F);
        const bool beam = across < 8;
        const vec2 grain = beam ? vec2(at.x * 6, at.y) : vec2(at.x, at.y * 6);
        const vec3 wood = gradient({0x5A3E2A, 0x86603C, 0xA07848}, 0.5F + mottle(41, grain, 6));
        const float recess = 0.4F + 0.4F * math::smoothstep(0, 5, std::min(across - 8, 24 - across));
        const float seam = std::fmod(at.y, 8.0F) < 1 ? 0.7F : 1;
        return Relief{wood * (beam ? 1.1F : recess * seam), beam ? 1.0F : 0};
    });
}

Canvas paint_floor_tiles() {
    constexpr int pitch = floor_tile_texels + 1;
    return carve({floor_tile_sheet.width * pitch, floor_tile_sheet.height * pitch}, [](vec2 at) {
        const glm::ivec2 cell = glm::ivec2(at) / pitch;
        const vec2 place = (at - vec2(cell * pitch)) / (pitch / 2.0F) - 1.0F;
        const bool red = cell.y % 2 == 1;
        const float age = ratio(cell.x, floor_tile_sheet.width - 1);
        rr::Random own(51, cell.x, cell.y);

        const vec3 pale = hex(0xD9C9A3) * 0.88F;
        const vec3 glaze = red ? hex(0xA8543A) : pale;
        const float wear = math::smoothstep(-0.1F, 0.4F, mottle(52, at, 9, 3) + age * 0.15F);
        vec3 color = glm::mix(glaze, red ? pale : hex(0xA8543A), inlay(place, red) * 0.3F * (1 - wear));
        color = glm::mix(color, hex(0x9C8468), wear * 0.4F);
        color *= own.between(0.9F, 1.06F) + mottle(53, at, 30) * 0.1F;

        const float to_joint = (1 - std::max(std::abs(place.x), std::abs(place.y))) * pitch / 2 - 0.5F;
        const float edge = to_joint + std::min(mottle(54, at, 14) * (2 + 5 * age) + 0.3F, 0.0F);
        const rr::Noise::Cell shard = rr::Noise{55}.cell(at.x / 17 + mottle(56, at, 16) * 0.2F, at.y / 17);
        const float crack = age > 0.3F ? math::smoothstep(0.07F, 0.02F, shard.second - shard.nearest) : 0;
        const float intact = math::smoothstep(0, 1, edge) * (1 - crack * 0.55F);
        const Relief worn{glm::mix(hex(0x605244), color, intact), intact * 0.6F};
        const float foothold = math::smoothstep(5, 0, edge) * 0.45F + crack * 0.25F;
        return overgrow(worn, age * (0.6F + foothold + mottle(57, at, 6, 3) * 1.2F) - 0.72F, at);
    });
}

}  // namespace gallery::courtyard
