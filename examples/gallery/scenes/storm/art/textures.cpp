#include "scenes/storm/art/textures.hpp"

#include <retroraster/kit/random.hpp>

#include "frame/modelling.hpp"
#include "frame/tiling_noise.hpp"

namespace gallery::storm {
namespace {

using math::smoothstep;

vec2 middle_of_texel(int x, int y, rr::Size size) {
    return (vec2(x, y) + 0.5F) / vec2(size.width, size.height);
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

}  // namespace

rr::Texture texture_of(Pattern pattern, rr::Size size, const char* name) {
    return texture_from_texels(size, name, [&](int x, int y) {
        const Grain grain = pattern(middle_of_texel(x, y, size));
        return to_rgba8(grain.color, grain.alpha);
    });
}

rr::Texture normal_map_of(Pattern pattern, int side, const char* name) {
    rr::Image<float> heights({side, side});
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            heights(x, y) = pattern(middle_of_texel(x, y, heights.size())).height;
        }
    }
    const auto height = [&](int x, int y) { return heights((x + side) % side, (y + side) % side); };
    return texture_from_texels(heights.size(), name, [&](int x, int y) {
        const vec3 normal(height(x - 1, y) - height(x + 1, y), height(x, y + 1) - height(x, y - 1),
                          ratio(200, side));
        return to_rgba8(glm::normalize(normal) * 0.5F + 0.5F);
    });
}

namespace patterns {

Grain plaster(vec2 at) {
    const float trowel = tiling_noise(10, at, {30, 36}, 2);
    const float blotch = tiling_noise(11, at, {4, 4}, 5);
    const float runs = smoothstep(0.1F, 0.55F, tiling_noise(12, at, {30, 2}, 2) + blotch * 0.5F);
    const float wear = blotch + trowel * 0.15F;
    const float flaked = smoothstep(0.3F, 0.32F, wear) * (1 - 0.55F * smoothstep(0.32F, 0.36F, wear));
    return {vec3(0.97F + 0.09F * blotch + 0.05F * trowel - 0.18F * flaked) - runs * vec3(0.1F, 0.1F, 0.09F)};
}

Grain boards(vec2 at) {
    constexpr float count = 8;
    rr::Random board(20, static_cast<int>(at.y * count));
    const float across = math::fract(at.y * count);
    const float gap = smoothstep(0.11F, 0.02F, std::min(across, 1 - across));
    const vec2 shifted(at.x + board.unit(), at.y);
    const float fibre = tiling_noise(21, shifted, {3, 70}, 2);
    const float worn = smoothstep(0.2F, 0.4F, tiling_noise(22, shifted, {5, 18}, 3) + fibre * 0.3F);
    const vec3 paint = glm::mix(vec3(board.between(0.92F, 1)), vec3(0.82F, 0.79F, 0.75F), worn);
    return {paint * (0.99F + 0.11F * fibre) * (1 - 0.36F * gap)};
}

Grain tin(vec2 at) {
    const float ridge = wave(at.x * 12);
    const float stain = tiling_noise(30, at, {9, 2}, 4) + 0.6F * tiling_noise(31, at, {3, 3}, 2);
    const float rust = smoothstep(0.08F, 0.42F, stain - ridge * 0.05F);
    return {glm::mix(vec3(0.95F + 0.15F * stain), hex(0xB87C58), rust * 0.85F) * (0.89F + 0.11F * ridge),
            ridge * 0.9F};
}

Grain bark(vec2 at) {
    const float ring = math::fract(at.y * 7 + 0.35F * tiling_noise(40, at, {3, 5}, 2));
    const float fibre = tiling_noise(41, at, {26, 6}, 2);
    const float scar = smoothstep(0.25F, 0, std::min(ring, 1 - ring));
    return {vec3(0.9F + 0.2F * fibre - 0.3F * scar)};
}

Grain leaf(vec2 at) {
    const float vein = wave(at.y * 6 + at.x * 0.8F);
    const float blotch = tiling_noise(50, at, {3, 5}, 2);
    return {vec3(0.93F + 0.03F * vein) + blotch * vec3(0.16F, 0.08F, 0)};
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

Grain wavelets(vec2 at) {
    const float swell = tiling_noise(80, at, {9, 5}, 4);
    const rr::Noise::Cell net =
        tiling_cell(81, at + vec2(swell, tiling_noise(82, at, {8, 8}, 1)) * 0.05F, {14, 14});
    return {vec3(0.92F + 0.08F * smoothstep(0.2F, 0, net.second - net.nearest) + 0.08F * swell),
            swell * 1.5F};
}

Grain weave(vec2 at) {
    const float folds = tiling_noise(90, at, {7, 2}, 2);
    const float threads = wave(at.x * 32) * wave(at.y * 32);
    return {vec3(0.95F + 0.03F * threads + 0.08F * folds)};
}

Grain strands(vec2 at) {
    const float lock = tiling_noise(100, at, {28, 2}, 2);
    return {vec3(0.8F + 0.5F * lock)};
}

Grain curtains(vec2 at) {
    const float aside = std::abs(at.x - 0.5F);
    const float drape = smoothstep(0, 0.04F, aside - 0.08F - 0.26F * smoothstep(0, 0.7F, at.y));
    const vec3 room = gradient({0xFFE4A8, 0xFFC46B, 0xC87830}, glm::distance(at, vec2(0.5F, 0.3F)) * 1.4F);
    return {glm::mix(room, hex(0xD88440) * (0.85F + 0.15F * wave(aside * 14)), drape)};
}

}  // namespace patterns
}  // namespace gallery::storm
