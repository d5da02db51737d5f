#include <retroraster/kit/noise.hpp>
#include <retroraster/kit/random.hpp>

#include "scenes/ps1_courtyard/art/paintings.hpp"

namespace gallery::courtyard {
namespace {

vec3 foliage(float light) {
    return gradient({0x1C3024, 0x35542F, 0x5C8040, 0x94B058}, light);
}

/// Paints a pointed leaf that is lighter at its top, and shades what is just under it.
void add_leaf(Canvas& canvas, vec2 middle, float size, vec3 color) {
    const int reach = static_cast<int>(size) + 2;
    const rr::Rect around{nearest(middle.x) - reach, nearest(middle.y) - reach, nearest(middle.x) + reach + 1,
                          nearest(middle.y) + reach + 1};
    const rr::Rect area = intersection(around, canvas.view().bounds());
    for (int y = area.top; y < area.bottom; ++y) {
        for (int x = area.left; x < area.right; ++x) {
            const vec2 offset = (vec2(x, y) - middle) / size;
            const float outline =
                std::abs(offset.x) + (offset.y < 0 ? offset.y * offset.y * 1.6F : offset.y * 0.8F);
            if (outline < 1) {
                canvas(x, y) = solid(color * (1 - 0.2F * offset.y - 0.12F * offset.x));
            } else if (outline < 1.5F && offset.y > 0) {
                canvas(x, y) *= Paint(0.7F, 0.74F, 0.8F, 1);
            }
        }
    }
}

}  // namespace

Canvas paint_grass() {
    return paint({tiling_period, tiling_period}, [](vec2 at) {
        const float patches = rr::Noise{81, {4, 4}}.fractal(at.x / 24, at.y / 24, 3);
        const float blades = rr::Noise{82, {48, 32}}.smooth(at.x / 2, at.y / 3);
        return solid(gradient({0x34502E, 0x4F6B3A, 0x7C9048}, 0.55F + patches * 0.9F + blades * 0.5F));
    });
}

Canvas paint_ivy() {
    Canvas canvas({65, 81}, hole);
    rr::Random random(83);
    constexpr int strands = 22;
    for (int strand = 0; strand < strands; ++strand) {
        float x = random.between(6, 58);
        const float length = random.between(0.4F, 1) * (76 - std::abs(x - 32) * 1.7F);
        const int crown = 2 + nearest((x - 32) * (x - 32) / 70 + random.between(0, 5));
        for (int y = crown; y < nearest(length); y += 3) {
            x = std::clamp(x + random.between(-1.4F, 1.4F), 4.0F, 60.0F);
            const float light = 0.3F + 0.5F * ratio(strand, strands) + random.between(0, 0.45F);
            const vec2 middle{x + random.between(-2, 2), y};
            add_leaf(canvas, middle, math::lerp(3.2F, 1.8F, static_cast<float>(y) / length), foliage(light));
        }
    }
    return canvas;
}

Canvas paint_shrub() {
    Canvas canvas({57, 45}, hole);
    rr::Random random(84);
    constexpr int leaves = 420;
    for (int leaf = 0; leaf < leaves; ++leaf) {
        const vec3 way = heading(random.between(0.23F, 0.77F));
        const float reach = std::sqrt(random.unit()) * (0.9F + 0.1F * math::sin(way.x * 9));
        const vec2 middle{28 + way.x * reach * 25, 40 + way.z * reach * 37};
        const float light =
            0.1F + 0.45F * ratio(leaf, leaves) - way.z * reach * 0.3F + random.between(0, 0.2F);
        const bool blossom = leaf > leaves - 22;
        add_leaf(canvas, middle, blossom ? 1.7F : 2.7F,
                 blossom ? gradient({0xE05878, 0xFFD8D0}, random.unit()) : foliage(light));
    }
    return canvas;
}

Canvas paint_cypress() {
    return paint({41, 129}, [](vec2 at) {
        const float down = at.y / 129;
        const float tufts = rr::Noise{85}.fractal(at.x / 3, at.y / 7, 2);
        const float half_width = 18 * math::pow(math::sin(math::pow(down, 1.35F) * 2.9F), 0.62F);
        const float side = std::abs(at.x - 20.5F);
        return side > half_width * (1 + tufts * 0.5F) ? hole : solid(foliage(0.38F + tufts * 0.9F));
    });
}

Canvas paint_moon() {
    return paint({33, 33}, [](vec2 at) {
        const vec2 offset = (at - 16.5F) / 15.5F;
        const float sunlit = glm::distance(offset, {0.42F, -0.3F}) - 0.92F;
        if (glm::length(offset) > 1 || sunlit < 0) {
            return hole;
        }
        const float seas = math::smoothstep(0, 0.25F, rr::Noise{86}.fractal(at.x / 9, at.y / 9, 3));
        return solid(
            glm::mix(hex(0xFFF6DC), hex(0xC8C0C8), seas * 0.4F + math::smoothstep(0.2F, 0, sunlit) * 0.6F));
    });
}

Canvas paint_cloud() {
    return paint({241, 81}, [](vec2 at) {
        // Two banks, one above the other, each with a flat base and a frayed top.
        const vec2 place{at.x / 120.5F - 1, math::fract(at.y / 40.5F) * 2 - 1};
        const float billows = rr::Noise{87}.fractal(at.x / 42, at.y / 8, 5);
        const float body = 1 - place.x * place.x - place.y * place.y;
        const float density = (body * 0.55F + billows * 1.25F - 0.22F) * math::smoothstep(0, 0.35F, body);
        return density < 0.02F ? hole : solid(vec3(std::min(density * 1.5F, 0.8F)));
    });
}

Canvas paint_moth() {
    return paint({15, 24}, [](vec2 at) {
        // Under 1 inside an ellipse that lies along `axis`.
        const auto oval = [&](vec2 middle, vec2 axis, float half_width) {
            const vec2 offset = at - middle;
            const float length = glm::length(axis);
            return glm::length(vec2(glm::dot(offset, axis) / length, offset.x * axis.y - offset.y * axis.x) /
                               (vec2(length, half_width) * vec2(1, length)));
        };
        if (oval({0, 8.5F}, {0, 5.5F}, 1.3F) < 1 || oval({1.8F, 2}, {1.2F, -1.8F}, 0.55F) < 1) {
            return solid(hex(0x70482C));
        }
        const float fore = oval({7.6F, 6.3F}, {7.2F, -3}, 3.7F);
        const float hind = oval({4.6F, 13.2F}, {3.2F, 4.2F}, 3.7F);
        const float tail = oval({4.8F, 19.5F}, {1, 4.5F}, 1.3F);
        const float edge = std::min({fore, hind, tail});
        if (edge > 1) {
            return hole;
        }
        const float eyespot = std::min(glm::distance(at, {9.5F, 5.5F}), glm::distance(at, {5.5F, 13.5F}));
        if (eyespot < 1.9F) {
            return solid(eyespot < 1.1F ? hex(0xFFFFF0) : hex(0x7C4858));
        }
        const bool leading_edge = fore < 1 && fore > 0.72F && at.y < 8.4F - at.x * 0.42F;
        return solid(leading_edge ? hex(0x6C3050) : gradient({0xE8F8A8, 0xB0EC90, 0x58B070}, edge * edge));
    });
}

Canvas paint_flames() {
    return paint({flame_size.width * flame_frames, flame_size.height}, [](vec2 at) {
        constexpr vec2 size{flame_size.width, flame_size.height};
        const float loop = std::floor(at.x / size.x) / flame_frames;
        const float up = 1 - at.y / size.y;
        const float across = math::fract(at.x / size.x) * 2 - 1;
        const rr::Noise licks{88, {0, 4}};
        const float rising = up * 2.6F - loop * 4;
        const float lean = licks.smooth(9.5F, rising) * up * 0.9F;
        const float width = 0.85F * std::sqrt(std::min(up * 5, 1.0F)) * (1.1F - up);
        const float heat = (1 - std::abs(across - lean) / width) * (1.15F - up * 0.7F) +
                           licks.fractal(across * 2.2F, rising, 2) * up * 1.4F;
        const bool margin = std::abs(across) > 0.9F || up > 0.97F;
        return heat < 0.05F || margin
                   ? hole
                   : solid(gradient({0x701000, 0xD03808, 0xF86818, 0xFF9A3C, 0xFFF0C0}, heat));
    });
}

}  // namespace gallery::courtyard
