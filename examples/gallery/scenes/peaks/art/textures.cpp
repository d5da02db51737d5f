#include "scenes/peaks/art/textures.hpp"

#include <retroraster/kit/noise.hpp>
#include <retroraster/kit/random.hpp>

#include "frame/tiling_noise.hpp"
#include "frame/vectors.hpp"

namespace gallery::peaks {
namespace {

/// `color_at` is asked for points from (0, 0) to (1, 1).
rr::Texture square_texture(int side, const char* name, const auto& color_at) {
    rr::Image<rr::Rgba8> image({side, side});
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            image(x, y) = color_at((vec2(x, y) + 0.5F) / static_cast<float>(side));
        }
    }
    return rr::Texture(std::move(image), name);
}

float tone_of(const rr::Noise::Cell& cell) {
    return ratio(static_cast<int>(cell.id % 256), 255);
}

}  // namespace

rr::Texture paint_granite() {
    return square_texture(256, "granite", [](vec2 at) {
        const float grain = tiling_noise(1, at, {24, 20}, 3);
        const float streak = tiling_noise(5, at, {22, 2}, 3);
        const rr::Noise::Cell slab = tiling_cell(9, at + vec2(grain * 0.014F, streak * 0.03F), {9, 3});
        const float open = math::smoothstep(-0.3F, 0.25F, tiling_noise(12, at, {5, 4}, 1));
        const float joint = math::smoothstep(0.09F, 0, slab.second - slab.nearest) * open;
        const float wet = math::smoothstep(0, 0.32F, streak);
        const vec3 stone = glm::mix(vec3(1, 0.98F, 0.95F), vec3(0.62F, 0.64F, 0.68F), wet);
        return to_rgba8(stone * (0.82F + 0.14F * tone_of(slab) + 0.26F * grain) * (1 - 0.55F * joint));
    });
}

rr::Texture paint_turf() {
    return square_texture(128, "turf", [](vec2 at) {
        const float clumps = tiling_noise(20, at, {6, 6}, 5);
        const float blades = tiling_noise(30, at, {48, 48}, 1);
        return to_rgba8(gradient({0x8C8878, 0xB4C0A4, 0xF4F4C8}, 0.5F + clumps * 1.5F) *
                        (0.9F + blades * 0.35F));
    });
}

rr::Texture paint_flagstones() {
    return square_texture(128, "flagstones", [](vec2 at) {
        const rr::Noise::Cell stone = tiling_cell(40, at, {5, 5});
        const float gap = math::smoothstep(0.12F, 0.03F, stone.second - stone.nearest);
        const float wear = 0.75F + 0.2F * tone_of(stone) + 0.2F * tiling_noise(41, at, {16, 16}, 2);
        return to_rgba8(glm::mix(vec3(wear), hex(0x505C44), gap));
    });
}

rr::Texture paint_needles() {
    constexpr int side = 128;
    constexpr int bursts = 64;
    constexpr int needles = 15;
    constexpr int needle_length = 13;
    rr::Image<rr::Rgba8> image({side, side}, to_rgba8(vec3(0.8F), 0));
    rr::Random random(50);
    for (int burst = 0; burst < bursts; ++burst) {
        const vec3 root = heading(static_cast<float>(burst) * 0.382F) * std::sqrt(ratio(burst, bursts)) *
                          random.between(38, 49);
        const float tone = random.between(0.65F, 0.9F);
        for (int needle = 0; needle < needles; ++needle) {
            const vec3 way = heading(ratio(needle, needles) + random.between(0, 0.05F));
            for (int step = 0; step < needle_length; ++step) {
                const vec3 at = root + way * static_cast<float>(step) + 0.5F * side;
                image(nearest(at.x), nearest(at.z)) =
                    to_rgba8(vec3(tone + 0.2F * ratio(step, needle_length)));
            }
        }
    }
    for (int y = side / 2 - 8; y < side / 2 + 8; ++y) {
        std::ranges::fill(image.view().row(y).subspan(side / 2 - 8, 16), to_rgba8(vec3(0.8F)));
    }
    return rr::Texture(std::move(image), "needles");
}

}  // namespace gallery::peaks
