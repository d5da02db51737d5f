#include <retroraster/kit/noise.hpp>
#include <retroraster/kit/random.hpp>

#include "scenes/ps1_courtyard/art/paintings.hpp"

namespace gallery::courtyard {
namespace {

constexpr vec3 lead = hex(0x241C28);
constexpr vec3 gold = hex(0xE8B84C);

/// The paler, finer stone of the carved parts, darker with grime the lower `height` is below 1.
Relief limestone(vec2 at, float height) {
    const float stain = rr::Noise{61}.fractal(at.x / 7, at.y / 12, 3);
    const vec3 color = gradient({0x8A7F6B, 0xB0A48A, 0xC8BB9C}, 0.55F + stain * 0.9F);
    return {color * (0.55F + 0.45F * std::clamp(height, 0.0F, 1.0F)), height};
}

/// A rounded ridge of height 1 where `offset` is 0, and nothing beyond `half_width`.
float ridge(float offset, float half_width) {
    return std::sqrt(std::max(1 - offset * offset / (half_width * half_width), 0.0F));
}

/// From -0.5 to 0.5 within each repeat of `pitch`.
float within_repeat(float coordinate, float pitch) {
    return math::fract(coordinate / pitch) - 0.5F;
}

/// An upright leaf with a groove for its midrib; `at` is from its foot.
float acanthus(vec2 at, float length) {
    const float along = at.y / length;
    if (along < 0 || along > 1) {
        return 0;
    }
    const float half_width = 4.4F * std::sqrt(1 - along * along * along) + 0.01F;
    return ridge(at.x, half_width) * (0.7F + 1.1F * along) * (std::abs(at.x) < 0.7F ? 0.6F : 1);
}

/// Stained glass: each pane is a little lighter or darker than the next.
vec3 glass(vec3 color, vec2 at) {
    const rr::Noise::Cell pane = rr::Noise{71}.cell(at.x / 3, at.y / 3);
    return color * rr::Random(pane.id).between(0.7F, 1.15F);
}

/// Texels inside a pointed arch of `size` whose tip is at the top; negative outside it.
float inside_pointed_arch(vec2 at, vec2 size) {
    const float from_middle = std::abs(at.x - size.x / 2);
    const float rise = std::max(size.x * 0.87F - at.y, 0.0F);
    return std::min(size.x - glm::length(vec2(from_middle + size.x / 2, rise)), size.y - at.y);
}

}  // namespace

Canvas paint_voussoirs() {
    return carve({33, 13}, [](vec2 at) {
        const bool joint = std::abs(within_repeat(at.x - 0.5F, 16)) > 0.47F;
        const float moulding = at.y < 3 ? 1.6F : 0.9F + 0.5F * ridge(at.y - 11, 2);
        Relief stone = limestone(at, joint || std::abs(at.y - 3.5F) < 0.5F ? 0.2F : moulding);
        stone.color *= at.x > 16 && at.y > 4 ? vec3(0.98F, 0.76F, 0.68F) : vec3(1.05F);
        return stone;
    });
}

Canvas paint_shaft() {
    return carve({49, 97}, [](vec2 at) {
        const float flute = std::fmod(at.x, 3.0F) < 1 ? 1 : 0;
        const bool joint = std::abs(within_repeat(at.y + 16, 32)) < 0.02F;
        Relief stone = limestone(at, joint ? 0.55F : 0.95F - 0.4F * flute);
        const float moss = rr::Noise{62, {6, 0}}.fractal(at.x / 8, at.y / 14, 3) + (at.y - 88) / 110;
        stone.color = glm::mix(stone.color, hex(0x587440), math::smoothstep(0, 0.2F, moss) * 0.85F);
        return stone;
    });
}

Canvas paint_capital() {
    return carve({25, 25}, [](vec2 at) {
        if (at.y < 5 || at.y > 22) {
            return limestone(at, at.y > 3 && at.y < 4 ? 0.7F : 1.6F);
        }
        const float side = std::abs(at.x - 12.5F);
        const float scroll = glm::distance(vec2(side, at.y), {8, 9.5F});
        const float volute = scroll < 4.5F ? 1.1F + 0.8F * math::cos(scroll * 2.1F) : 0;
        const float leaves =
            std::max(acanthus({side, 22 - at.y}, 15) * 0.9F, acanthus({side - 8, 22 - at.y}, 8));
        return limestone(at, std::max(volute, leaves) - 0.1F);
    });
}

Canvas paint_frieze() {
    return carve({33, 25}, [](vec2 at) {
        if (at.y < 5 || at.y > 20) {
            return limestone(at, 1.1F + 0.5F * ridge(std::abs(at.y - 12.5F) - 10, 2));
        }
        const vec2 offset{within_repeat(at.x - 0.5F, 16) * 16, at.y - 12.5F};
        const float radius = glm::length(offset);
        const float petals = 3.4F + 1.1F * math::cos(4 * math::atan2(offset.y, offset.x));
        return limestone(at, std::max(ridge(radius - 6.6F, 1.2F), ridge(radius, petals) * 1.3F) + 0.05F);
    });
}

Canvas paint_door() {
    return carve({49, 129}, [](vec2 at) {
        const float strap = std::abs(within_repeat(at.y + 8, 40)) * 40;
        const bool rivet = strap < 1 && std::abs(within_repeat(at.x, 8)) < 0.13F;
        if (strap < 2.5F || std::abs(glm::distance(at, {9, 88}) - 4) < 1) {
            return Relief{rivet ? hex(0xB09868) : hex(0x443E44), 2};
        }
        const float grain = rr::Noise{63}.fractal(at.x / 2, at.y / 22, 3);
        const float plank = rr::Random(64, static_cast<int>(at.x / 8)).between(-0.2F, 0.2F);
        const bool gap = std::fmod(at.x, 8.0F) < 1;
        return Relief{gradient({0x4A2C1C, 0x80502C, 0xA4703C}, gap ? 0 : 0.55F + grain + plank),
                      gap ? 0.0F : 1};
    });
}

Canvas paint_rose_window() {
    return paint({81, 81}, [](vec2 at) {
        const vec2 offset = at - 40.5F;
        const float radius = glm::length(offset);
        if (radius > 35) {
            const float bevel = 0.45F + 0.25F * ridge(radius - 37.5F, 2.5F);
            return radius > 40 ? hole : solid(hex(0xB08878) * bevel);
        }
        // Twelve petals, each with a roundel at its tip, about a golden heart.
        const float turns = math::atan2(offset.y, offset.x) / full_turn + 1;
        const float across = within_repeat(turns, 1.0F / 12) * radius * full_turn / 12;
        const float roundel = glm::length(vec2(across, radius - 28));
        const bool tracery = std::abs(radius - 8.5F) < 1.3F || std::abs(roundel - 6) < 1.1F ||
                             (radius > 8 && radius < 27 && std::abs(across) > radius * full_turn / 24 - 1);
        if (tracery) {
            return solid(lead);
        }
        if (radius < 8 || roundel < 6) {
            return solid(glass(radius < 4 || roundel < 2.5F ? hex(0xFFF0B0) : hex(0xFFA838), at));
        }
        const bool ruby = static_cast<int>(turns * 12) % 2 == 0 && radius < 27;
        return solid(glass(ruby ? hex(0xF04858) : hex(0x4C8CF0), at));
    });
}

Canvas paint_lancet_window() {
    return paint({25, 49}, [](vec2 at) {
        const float inside = inside_pointed_arch(at, {25, 49});
        if (inside < 3) {
            return inside < 0 ? hole : solid(inside < 2 ? hex(0x6C5C58) : lead);
        }
        const bool lattice = std::abs(within_repeat(at.x + at.y * 0.6F, 8)) < 0.08F ||
                             std::abs(within_repeat(at.x - at.y * 0.6F, 8)) < 0.08F ||
                             std::abs(at.x - 12.5F) < 0.6F;
        const vec3 candlelight = gradient({0xE07028, 0xFFB048, 0xFFE8A0}, at.y / 60 + inside / 30);
        return solid(candlelight * (lattice ? 0.45F : 1));
    });
}

Canvas paint_banner() {
    return paint({25, 73}, [](vec2 at) {
        const float side = std::abs(at.x - 12.5F);
        const float hem = std::min(12.5F - side, (62 + side * 0.9F - at.y) * 0.75F);
        if (hem < 0) {
            return hole;
        }
        // A sun over waves, for the orb over the fountain.
        const vec2 from_sun{at.x - 12.5F, at.y - 24};
        const float radius = glm::length(from_sun);
        const bool ray = radius > 5 && radius < 7 + 2 * math::cos(8 * math::atan2(from_sun.y, from_sun.x));
        const bool wave =
            at.y > 38 && at.y < 53 && std::abs(within_repeat(at.y + math::cos(side) * 1.2F + 2, 5)) < 0.16F;
        const bool gilt =
            (hem > 1 && hem < 2.4F) || radius < 4 || ray || (wave && side < 8) || std::abs(at.y - 7) < 1;
        return solid((gilt ? gold : hex(0xA82434)) * (1 + 0.2F * rr::Noise{65}.smooth(at.x / 3, at.y / 20)));
    });
}

Canvas paint_brass() {
    return paint({65, 65}, [](vec2 at) {
        const vec2 normal = (at - 32.5F) / 32.0F;
        const float horizon = normal.y - 0.1F + 0.18F * normal.x * normal.x;
        const vec3 sky = gradient({0xFFF0B0, 0xF0C050, 0xD8A23C, 0xB87838}, -horizon * 1.15F);
        const vec3 court = gradient({0x58300C, 0x9C6018, 0xD8A23C, 0x90C8A8}, horizon * 1.05F);
        vec3 color = glm::mix(sky, court, math::smoothstep(-0.04F, 0.05F, horizon));
        const auto gleam = [&](vec2 place, float size, std::uint32_t light) {
            color = glm::mix(color, hex(light),
                             math::smoothstep(size, size * 0.3F, glm::distance(normal, place)));
        };
        gleam({-0.36F, -0.42F}, 0.34F, 0xFFFFE8);
        gleam({0.62F, 0.24F}, 0.17F, 0xFFD078);
        gleam({-0.58F, 0.3F}, 0.13F, 0xFFB860);
        return solid(color);
    });
}

}  // namespace gallery::courtyard
