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

/// 1 on a window's frame and bars, and 0 on its glass.
float joinery_at(vec2 at) {
    const vec2 off_middle = glm::abs(at - 0.5F);
    return off_middle.x > 0.42F || off_middle.y > 0.45F || off_middle.x < 0.03F ||
                   std::abs(at.y - 0.3F) < 0.02F
               ? 1
               : 0;
}

/// 1 on a window's curtains.
float drape_at(vec2 at) {
    return smoothstep(0, 0.04F, std::abs(at.x - 0.5F) - 0.08F - 0.22F * smoothstep(0, 0.7F, at.y));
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
    // Whorls of leaves that hang down and out. The first lie on top, and the deeper ones are darker.
    constexpr int whorls = 8;
    constexpr int leaves = 6;
    for (int index = 0; index < whorls * leaves; ++index) {
        const int whorl = index % whorls;
        const vec2 stalk = vec2(0.5F, 0.46F) + on_map(heading(0.382F * static_cast<float>(whorl))) *
                                                   (0.33F * std::sqrt(ratio(whorl, whorls - 1)));
        if (glm::distance(at, stalk) > 0.18F) {
            continue;
        }
        rr::Random random(60, index);
        const vec2 way = glm::normalize(
            on_map(heading(ratio(index / whorls, leaves) + random.between(0, 0.12F))) + vec2(0, 0.7F));
        const vec2 offset = at - stalk - way * 0.09F;
        const float along = glm::dot(offset, way) / 0.085F;
        const float aside = (offset.x * way.y - offset.y * way.x) / 0.04F;
        if (std::abs(aside) < (1 - along * along) * (1 - 0.3F * along)) {
            const float depth = 0.45F * ratio(index, whorls * leaves) + 0.7F * random.unit() - 0.1F;
            return {gradient({0xFFFFE0, 0xD0D8C8, 0x708488}, depth) *
                    (0.82F + 0.16F * along + (aside > 0 ? 0.05F : -0.05F))};
        }
    }
    return {.color = hex(0x90A090), .alpha = 0};
}

Grain weave(vec2 at) {
    return {vec3(0.96F + 0.08F * tiling_noise(90, at, {12, 2}, 2))};
}

Grain strands(vec2 at) {
    return {vec3(0.8F + 0.5F * tiling_noise(100, at, {28, 2}, 2))};
}

Grain face(vec2 at) {
    const vec2 point(std::abs(at.x - 0.5F) * face_side, face_middle - (at.y - 0.5F) * face_side);
    vec3 color = hex(0xC88C60);
    // An oval whose ends are bent up by `curl` and whose outer end is raised by `slant`.
    const auto oval = [&](vec2 middle, vec2 reach, float curl = 0, float slant = 0) {
        const vec2 offset = (point - middle) / reach;
        return glm::length(vec2(offset.x, offset.y - offset.x * (curl * offset.x + slant)));
    };
    const auto paint = [&](std::uint32_t dye, float distance, float softness = 0.2F, float strength = 1) {
        color = glm::mix(color, hex(dye), strength * smoothstep(1, 1 - softness, distance));
    };
    paint(0xD07458, oval({0.044F, 1.556F}, {0.026F, 0.022F}), 1, 0.6F);
    paint(0x905838, oval({0.031F, 1.598F}, {0.025F, 0.015F}), 0.8F, 0.6F);
    paint(0x301C14, oval({0.034F, 1.6165F}, {0.021F, 0.003F}, -1.3F, 0.2F), 0.4F);
    paint(0x180E0C, oval({0.034F, 1.5945F}, {0.0195F, 0.0082F}, -0.1F, 0.25F));
    const float eye = oval({0.032F, 1.592F}, {0.015F, 0.007F}, 0, 0.15F);
    paint(0xF0E8E0, eye);
    paint(0x301808, std::max(eye, oval({0.031F, 1.593F}, vec2(0.0086F))));
    paint(0x784028, oval({0.006F, 1.5465F}, {0.009F, 0.0035F}, 0.5F), 0.9F, 0.7F);
    paint(0xB03C3C, oval({0, 1.523F}, {0.022F, 0.0085F}, 0.45F));
    paint(0x581818, oval({0, 1.524F}, {0.024F, 0.0013F}, 3), 0.6F);
    return {color};
}

Grain sashes(vec2 at) {
    const vec3 curtain = hex(0xB0A898) * (0.85F + 0.15F * wave(at.x * 14));
    return {glm::mix(glm::mix(hex(0x243038), curtain, drape_at(at)), hex(0xF6F1E4), joinery_at(at))};
}

Grain curtains(vec2 at) {
    const vec3 room = gradient({0xFFE4A8, 0xFFC46B, 0xC87830}, glm::distance(at, vec2(0.5F, 0.3F)) * 1.4F);
    return {glm::mix(room, hex(0xD88440) * (0.85F + 0.15F * wave(at.x * 14)), drape_at(at)) *
            (1 - joinery_at(at))};
}

}  // namespace patterns
}  // namespace gallery::storm
