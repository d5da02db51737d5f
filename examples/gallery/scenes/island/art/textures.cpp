#include "scenes/island/art/textures.hpp"

#include <array>

#include <retroraster/kit/noise.hpp>

#include "frame/modelling.hpp"
#include "frame/tiling_noise.hpp"

namespace gallery::island {
namespace {

using math::smoothstep;

/// `tone` takes a place from (0, 0) to (1, 1), and says how far it is from `dark` to white.
rr::Texture two_toned(const char* name, std::uint32_t dark, float (*tone)(vec2)) {
    constexpr int side = 128;
    rr::Image<rr::Rgba8> image({side, side});
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            image(x, y) = to_rgba8(gradient({dark, 0xFFFFFF}, tone((vec2(x, y) + 0.5F) / float{side})));
        }
    }
    return rr::Texture(std::move(image), name);
}

}  // namespace

rr::Texture sand_texture() {
    return two_toned("sand", 0xE4D2B4, [](vec2 at) {
        const float ripple =
            smoothstep(0.55F, 0.95F, wave(at.y * 7 + at.x * 2 + 1.1F * tiling_noise(11, at, {4, 3}, 1)));
        const float rippled = smoothstep(-0.15F, 0.3F, tiling_noise(11, at + 0.37F, {3, 3}, 1));
        const rr::Noise::Cell grain = tiling_cell(5, at, {14, 14});
        const float speck = grain.id % 4 == 0 ? smoothstep(0.16F, 0.06F, grain.nearest) : 0;
        return 1 - 0.5F * ripple * rippled - 0.8F * speck;
    });
}

rr::Texture grass_texture() {
    return two_toned("grass", 0xA8D4C0, [](vec2 at) {
        const float patch = tiling_noise(11, at, {3, 3}, 1) + 0.25F * tiling_noise(11, at, {18, 18}, 1);
        const float blade = smoothstep(0.24F, 0.12F, tiling_cell(5, at, {20, 10}).nearest);
        return 0.55F + 0.45F * smoothstep(0, 0.06F, patch) - 0.3F * smoothstep(-0.25F, -0.31F, patch) -
               0.3F * blade;
    });
}

rr::Texture rock_texture() {
    return two_toned("rock", 0x9C8C98, [](vec2 at) {
        // Beds that swell and thin, each in the shade of the one above it.
        static constexpr std::array tones{1.0F, 0.55F, 0.85F};
        const float depth = 3 * math::fract(at.y + 0.13F * tiling_noise(11, at, {2, 3}, 1) +
                                            0.02F * tiling_noise(12, at, {9, 3}, 1));
        const float overhung = smoothstep(0.2F, 0.14F, math::fract(depth));
        const float weathered = smoothstep(0.2F, 0.26F, tiling_noise(13, at, {3, 14}, 1));
        return tones[static_cast<std::size_t>(depth) % tones.size()] - 0.4F * overhung - 0.14F * weathered;
    });
}

rr::Texture halo_texture() {
    return two_toned("halo", 0x000000, [](vec2 at) {
        const float nearness = std::max(1 - 2 * glm::distance(at, vec2(0.5F)), 0.0F);
        return nearness * nearness * (0.4F + 0.9F * nearness);
    });
}

}  // namespace gallery::island
