#include "scenes/storm/art/textures.hpp"

#include <retroraster/kit/random.hpp>

#include "frame/modelling.hpp"
#include "frame/tiling_noise.hpp"

namespace gallery::storm {
namespace {

using math::smoothstep;

rr::Image<Grain> grains_of(Pattern pattern, rr::Size size) {
    rr::Image<Grain> grains(size);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            grains(x, y) = pattern((vec2(x, y) + 0.5F) / vec2(size.width, size.height));
        }
    }
    return grains;
}

rr::Texture texture_from_texels(rr::Size size, const char* name, const auto& texel_at) {
    rr::Image<rr::Rgba8> image(size);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            image(x, y) = texel_at(x, y);
        }
    }
    return rr::Texture(std::move(image), name);
}

rr::Texture colors_of(const rr::Image<Grain>& grains, const char* name) {
    return texture_from_texels(
        grains.size(), name, [&](int x, int y) { return to_rgba8(grains(x, y).color, grains(x, y).alpha); });
}

rr::Noise::Cell pebble_at(std::uint32_t seed, vec2 at, int count) {
    const vec2 scaled = at * static_cast<float>(count);
    return rr::Noise{seed, {count, count}}.cell(scaled.x, scaled.y);
}

/// From 0 to 1.
float luck_of(const rr::Noise::Cell& cell) {
    return ratio(static_cast<int>(cell.id % 256), 255);
}

}  // namespace

rr::Texture texture_of(Pattern pattern, rr::Size size, const char* name) {
    return colors_of(grains_of(pattern, size), name);
}

rr::Material material_of(Pattern pattern, int side, const char* name) {
    const rr::Image<Grain> grains = grains_of(pattern, {side, side});
    const auto height = [&](int x, int y) { return grains((x + side) % side, (y + side) % side).height; };
    rr::Material material{.map = {colors_of(grains, name)}};
    material.physical.normal.texture = texture_from_texels(grains.size(), name, [&](int x, int y) {
        const vec3 normal(height(x - 1, y) - height(x + 1, y), height(x, y + 1) - height(x, y - 1),
                          ratio(200, side));
        return to_rgba8(glm::normalize(normal) * 0.5F + 0.5F);
    });
    material.physical.metallic_roughness.texture = texture_from_texels(
        grains.size(), name, [&](int x, int y) { return to_rgba8({1, grains(x, y).roughness, 1}); });
    return material;
}

namespace patterns {

Grain grit(vec2 at) {
    const float clods = tiling_noise(1, at, {7, 7}, 5);
    const float dust = tiling_noise(2, at, {110, 110}, 1);
    const rr::Noise::Cell stone = pebble_at(3, at, 34);
    const float size = 0.42F * smoothstep(0.72F, 1, luck_of(stone) + clods * 0.4F);
    const float pebble = smoothstep(size + 0.01F, size * 0.6F, stone.nearest) * smoothstep(0, 0.1F, size);
    const vec3 earth = gradient({0xB8B0A4, 0xE4E0D8, 0xFCFAF4}, 0.55F + clods * 0.9F + dust * 0.3F);
    const vec3 flint = gradient({0x989CA0, 0xFFFFFF}, math::fract(luck_of(stone) * 17));
    return {glm::mix(earth, flint, pebble), clods * 1.7F + dust * 0.1F + pebble * 0.35F,
            0.92F - 0.2F * pebble + 0.15F * clods};
}

Grain plaster(vec2 at) {
    const float trowel = tiling_noise(10, at, {20, 26}, 3);
    const float blotch = tiling_noise(11, at, {4, 4}, 5);
    const float runs = smoothstep(0.05F, 0.5F, tiling_noise(12, at, {30, 2}, 2) + blotch * 0.5F);
    const float flaked = smoothstep(0.3F, 0.325F, blotch + trowel * 0.15F);
    const vec3 wash = vec3(0.95F + 0.12F * blotch + 0.04F * trowel) - runs * vec3(0.13F, 0.13F, 0.12F);
    return {glm::mix(wash, vec3(0.78F, 0.78F, 0.8F), flaked), trowel * 0.22F - flaked * 0.2F,
            0.8F + 0.15F * flaked + 0.1F * runs};
}

Grain boards(vec2 at) {
    constexpr float count = 9;
    rr::Random board(20, static_cast<int>(at.y * count));
    const float across = math::fract(at.y * count);
    const float gap = smoothstep(0.09F, 0.02F, std::min(across, 1 - across));
    const vec2 shifted(at.x + board.unit(), at.y);
    const float fibre = tiling_noise(21, shifted, {3, 70}, 2);
    const float worn = smoothstep(0.2F, 0.4F, tiling_noise(22, shifted, {5, 18}, 3) + fibre * 0.3F);
    const vec3 paint = glm::mix(vec3(board.between(0.88F, 1)), vec3(0.76F, 0.72F, 0.68F), worn);
    return {paint * (0.97F + 0.13F * fibre) * (1 - 0.4F * gap), fibre * 0.12F - gap * 0.5F,
            0.6F + 0.3F * std::max(worn, gap)};
}

Grain tin(vec2 at) {
    const float ridge = wave(at.x * 12);
    const float stain = tiling_noise(30, at, {9, 2}, 4) + 0.6F * tiling_noise(31, at, {3, 3}, 2);
    const float rust = smoothstep(0.08F, 0.42F, stain - ridge * 0.05F);
    return {glm::mix(vec3(0.92F + 0.15F * stain), hex(0xB87C58), rust * 0.85F) * (0.91F + 0.09F * ridge),
            ridge * 0.9F, 0.42F + 0.45F * rust};
}

Grain bark(vec2 at) {
    const float ring = math::fract(at.y * 7 + 0.35F * tiling_noise(40, at, {3, 5}, 2));
    const float fibre = tiling_noise(41, at, {26, 6}, 2);
    const float scar = smoothstep(0.25F, 0, std::min(ring, 1 - ring));
    return {vec3(0.9F + 0.2F * fibre - 0.3F * scar), fibre * 0.8F - scar * 1.2F, 0.88F};
}

Grain leaf(vec2 at) {
    const float vein = wave(at.y * 6 + at.x * 0.8F);
    const float blotch = tiling_noise(50, at, {3, 5}, 2);
    return {vec3(0.93F + 0.03F * vein) + blotch * vec3(0.16F, 0.08F, 0), vein * 0.45F, 0.5F + 0.15F * blotch};
}

Grain sprig(vec2 at) {
    // The first leaves lie on top, and those deeper in are darker.
    constexpr int leaves = 130;
    for (int index = 0; index < leaves; ++index) {
        rr::Random random(60, index);
        const vec2 offset = glm::fract(at + vec2{random.unit(), random.unit()}) - 0.5F;
        if (glm::dot(offset, offset) > 0.01F) {
            continue;
        }
        const vec2 way = on_map(heading(random.unit()));
        const float along = glm::dot(offset, way) / 0.095F;
        const float aside = std::abs(offset.x * way.y - offset.y * way.x) / 0.05F;
        if (aside < 1 - along * along) {
            return {gradient({0xFFFFE0, 0xD0DCC8, 0x88989C}, ratio(index, leaves)) * (1 - 0.1F * aside),
                    aside * 1.5F + along * random.between(-4, 4), 0.6F};
        }
    }
    return {hex(0x48545C), -2, 0.9F};
}

Grain canopy(vec2 at) {
    const float leaves = tiling_noise(70, at, {40, 40}, 2);
    const rr::Noise::Cell crown = pebble_at(71, at + leaves * 0.02F, 11);
    const float dome = 1 - crown.nearest * crown.nearest * 1.6F;
    return {
        gradient({0x90B0A8, 0xD0E0C0, 0xFFFFC0}, luck_of(crown)) * (0.55F + 0.45F * dome + 0.25F * leaves),
        dome * 3 + leaves, 1};
}

Grain wavelets(vec2 at) {
    const float swell = tiling_noise(80, at, {9, 5}, 4);
    const rr::Noise::Cell net = pebble_at(81, at + vec2(swell, tiling_noise(82, at, {8, 8}, 1)) * 0.05F, 14);
    return {vec3(0.92F + 0.08F * smoothstep(0.2F, 0, net.second - net.nearest) + 0.08F * swell), swell * 1.5F,
            0.2F};
}

Grain weave(vec2 at) {
    const float folds = tiling_noise(90, at, {7, 2}, 2);
    const float threads = wave(at.x * 32) * wave(at.y * 32);
    return {vec3(0.95F + 0.03F * threads + 0.08F * folds), folds * 3.5F + threads * 0.05F, 0.92F};
}

Grain strands(vec2 at) {
    const float lock = tiling_noise(100, at, {28, 2}, 2);
    return {vec3(0.8F + 0.5F * lock), lock * 1.6F, 0.55F};
}

Grain curtains(vec2 at) {
    const float aside = std::abs(at.x - 0.5F);
    const float drape = smoothstep(0, 0.04F, aside - 0.08F - 0.26F * smoothstep(0, 0.7F, at.y));
    const vec3 room = gradient({0xFFE4A8, 0xFFC46B, 0xC87830}, glm::distance(at, vec2(0.5F, 0.3F)) * 1.4F);
    return {glm::mix(room, hex(0xD88440) * (0.85F + 0.15F * wave(aside * 14)), drape)};
}

Grain tyre_tracks(vec2 at) {
    const float wander = 0.035F * tiling_noise(110, at, {3, 2}, 2);
    const float off_rut = std::abs(std::abs(at.y - 0.5F + wander) - 0.2F);
    const float smear = tiling_noise(111, at, {6, 40}, 3);
    const float tread =
        smoothstep(-0.3F, 0.3F, wave(at.x * 64 + off_rut * 22)) * smoothstep(0.04F, 0.025F, off_rut);
    const float ends = smoothstep(0.5F, 0.44F, std::abs(at.x - 0.5F));
    return {.color = gradient({0x684830, 0x8C6644, 0xA8825A}, 0.55F + smear - 0.3F * tread),
            .alpha = smoothstep(0.11F, 0.02F, off_rut + smear * 0.08F) * ends * 0.7F};
}

Grain mud(vec2 at) {
    const float lumps = tiling_noise(120, at, {5, 5}, 4);
    return {.color = gradient({0x584028, 0x84603C}, 0.5F + lumps),
            .alpha = 0.7F * smoothstep(0.42F, 0.2F, glm::distance(at, vec2(0.5F)) + lumps * 0.2F)};
}

}  // namespace patterns
}  // namespace gallery::storm
