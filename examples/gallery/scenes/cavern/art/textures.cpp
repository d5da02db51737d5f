#include "scenes/cavern/art/textures.hpp"

#include <retroraster/kit/noise.hpp>
#include <retroraster/kit/random.hpp>

#include "frame/tiling_noise.hpp"
#include "scenes/ps1_courtyard/art/canvas.hpp"

namespace gallery::cavern {
namespace {

using courtyard::Relief;

constexpr int texture_side = 256;

rr::Texture texture_of(const courtyard::Canvas& canvas, const char* name) {
    rr::Image<rr::Rgba8> image(canvas.size());
    for (int y = 0; y < canvas.size().height; ++y) {
        for (int x = 0; x < canvas.size().width; ++x) {
            image(x, y) = rr::to_rgba8(canvas(x, y));
        }
    }
    return rr::Texture(std::move(image), name);
}

/// `chisel` is given points from (0, 0) to (1, 1).
rr::Texture carved(const char* name, const std::function<Relief(vec2)>& chisel) {
    const auto at_texel = [&](vec2 texel) { return chisel(texel / float{texture_side}); };
    return texture_of(courtyard::carve({texture_side, texture_side}, at_texel), name);
}

/// A stone that is `inset` of the way from its joint to its flat face, with a tone of its own.
Relief dressed_stone(vec2 at, float inset, std::uint32_t id) {
    const float face = math::smoothstep(0, 1, inset);
    const float mottle = math::smoothstep(0, 0.08F, tiling_noise(5, at, {12, 12}, 3));
    const vec3 tone = glm::mix(hex(0xBDB4BE), hex(0xE2D8CC), rr::Random(id).unit()) * (1 - 0.06F * mottle);
    return {glm::mix(hex(0x5E4E5C), tone, math::smoothstep(0.1F, 0.55F, inset)),
            1.6F * face - 0.12F * mottle};
}

}  // namespace

rr::Texture paint_strata() {
    return carved("strata", [](vec2 at) {
        const float sway = 0.035F * tiling_noise(1, at, {4, 3});
        const rr::Noise::Cell cell = rr::Noise{2, {3, 9}}.cell(at.x * 3, (at.y + sway) * 9);
        const float face = math::smoothstep(0, 0.09F, cell.second - cell.nearest);
        const float tone = 0.72F + 0.16F * rr::Random(cell.id).unit() + 0.1F * tiling_noise(3, at, {3, 28});
        return Relief{vec3(tone * (0.72F + 0.28F * face)), 0.9F * face};
    });
}

rr::Texture paint_flagstones() {
    return carved("flagstones", [](vec2 at) {
        const vec2 bent = at + 0.012F * vec2(tiling_noise(6, at, {8, 8}), tiling_noise(7, at, {8, 8}));
        const rr::Noise::Cell cell = rr::Noise{4, {5, 5}}.cell(bent.x * 5, bent.y * 5);
        return dressed_stone(at, (cell.second - cell.nearest) / 0.09F + 0.15F, cell.id);
    });
}

rr::Texture paint_masonry() {
    return carved("masonry", [](vec2 at) {
        constexpr vec2 bricks{4, 6};
        const float row = std::floor(at.y * bricks.y);
        const vec2 place{math::fract(at.x + row * 0.37F) * bricks.x, at.y * bricks.y};
        const vec2 inside = (0.5F - glm::abs(glm::fract(place) - 0.5F)) / bricks;
        const float inset = std::min(inside.x, inside.y) + 0.004F * tiling_noise(8, at, {16, 16});
        return dressed_stone(at, inset / 0.014F, static_cast<std::uint32_t>(row * 8 + std::floor(place.x)));
    });
}

rr::Texture paint_lavafall() {
    constexpr rr::Size size{64, 128};
    const auto brush = [&](vec2 texel) {
        const float heat = tiling_noise(9, texel / vec2(size.width, size.height), {7, 2});
        const auto step = [&](float edge) { return math::smoothstep(edge - 0.04F, edge + 0.04F, heat); };
        return courtyard::solid(gradient({0xB82408, 0xF04A0A, 0xFF9A22, 0xFFD84A},
                                         (step(-0.28F) + step(-0.04F) + step(0.16F)) / 3));
    };
    return texture_of(courtyard::paint(size, brush), "lavafall");
}

rr::Texture paint_flames() {
    constexpr rr::Size frame{64, 128};
    const auto brush = [&](vec2 texel) {
        const float loop = std::floor(texel.x / frame.width) / flame_frames;
        const float up = 1 - texel.y / frame.height;
        const float side = 2 * math::fract(texel.x / frame.width) - 1;
        // A teardrop, up which a ripple and some bites travel.
        const float bent = side + 0.3F * up * math::sin((up * 1.4F - loop) * full_turn);
        const float girth = 2.1F * std::sqrt(up) * (1 - up) * (1 - 0.35F * up);
        const float bite = tiling_noise(10, {side / 2 + 0.5F, up * 0.8F - loop + 1}, {3, 3}, 1);
        const float heat = girth - std::abs(bent) + (1.1F * bite - 0.15F) * up * (1.2F - up) * 1.6F;
        const auto over = [&](float edge) { return math::smoothstep(edge, edge + 0.05F, heat); };
        const float rings = over(0.1F + 0.1F * up) + over(0.2F + 0.35F * up) + over(0.34F + 0.7F * up);
        return courtyard::Paint(gradient({0xF04A0A, 0xFF9418, 0xFFD84A, 0xFFFAD8}, rings / 3),
                                over(0) * math::smoothstep(1, 0.94F, up));
    };
    return texture_of(courtyard::paint({frame.width * flame_frames, frame.height}, brush), "flames");
}

}  // namespace gallery::cavern
