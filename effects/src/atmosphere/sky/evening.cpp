#include "atmosphere/sky/evening.hpp"

#include <algorithm>
#include <cmath>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <retroraster/kit/math.hpp>

namespace rr::fx::atmos {
namespace {

/// A game's night is thousands of times brighter than a real one.
constexpr glm::vec3 full_moonlight = glm::vec3(0.72F, 1.02F, 1.55F) / 150.0F;
/// Shadows are as blue as the graded sky would make them.
constexpr glm::vec3 skylight_tint{1, 1.2F, 1.42F};

/// A low sun through three wavelengths is mustard, where a real one is peach.
glm::vec3 without_green_cast(glm::vec3 color) {
    const float neutral = std::sqrt(color.x * (color.z + 0.04F * color.x));
    return {color.x, math::lerp(color.y, std::min(color.y, neutral), 0.55F), color.z};
}

}  // namespace

Evening evening_of(const Heavens& heavens, float altitude) {
    // The key light changes once the sun has left the highest clouds, while both are dark.
    constexpr float changeover = -0.075F;
    const float sun_rise = heavens.sun.y - horizon_from(altitude) * math::smoothstep(5e3F, 60e3F, altitude);
    // Twilight is lifted as an eye would adapt, or it would be darker than the night that follows it.
    const float stops =
        5 * math::smoothstep(0.035F, -0.2F, sun_rise) * math::smoothstep(60e3F, 10e3F, altitude);
    const float lit = (1 - glm::dot(heavens.sun, heavens.moon)) / 2;
    const float moon_up = math::smoothstep(-0.25F, -0.1F, heavens.moon.y - horizon_from(altitude));
    const float moonlight = math::smoothstep(changeover, -0.18F, sun_rise) * lit * lit * moon_up;
    const bool moon_is_key = sun_rise < changeover;
    return {
        {Luminary{heavens.sun, glm::vec3(math::exp2(stops)), math::smoothstep(changeover, -0.05F, sun_rise)},
         Luminary{heavens.moon, full_moonlight * moonlight, moon_is_key ? 1.0F : 0.0F}},
        math::smoothstep(-0.05F, -0.2F, sun_rise),
        moon_is_key};
}

Illumination illumination_at(const AirTables& air, const Evening& evening, float altitude) {
    const glm::vec3 to_key = evening.lights[evening.moon_is_key ? 1 : 0].direction;
    Illumination sum{.above = night_airglow * 0.5F,
                     .below = night_airglow * 0.15F,
                     .sunward = night_airglow * 0.4F,
                     .leeward = night_airglow * 0.4F};
    // Near the changeover the two sides become alike, or they would swap at once.
    const float sidedness = evening.moon_is_key ? evening.night : evening.lights[0].key;
    for (const Luminary& light : evening.lights) {
        if (light.color.z > 0) {
            const Illumination own = air.illumination(light, std::clamp(altitude, 1.0F, air_top));
            const bool same_side = light.direction.x * to_key.x + light.direction.z * to_key.z >= 0;
            const float swapped = 0.5F + (same_side ? -0.5F : 0.5F) * sidedness;
            const glm::vec3 tint = &light == evening.lights.data() ? skylight_tint : glm::vec3(1);
            sum.direct += without_green_cast(own.direct) * light.key;
            sum.above += own.above * tint;
            sum.below += own.below;
            sum.sunward += glm::mix(own.sunward, own.leeward, swapped) * tint;
            sum.leeward += glm::mix(own.leeward, own.sunward, swapped) * tint;
        }
    }
    return sum;
}

SkyGrade grade_for(const Skies& skies, const OutdoorLight& light) {
    // A picture's day sky is brighter and bluer than a meter's, and its night sky darker.
    const float rise = skies.tables[0].to_light.y;
    const float day = math::smoothstep(0.05F, 0.6F, rise);
    const glm::vec3 low = glm::mix(glm::vec3(0.7F, 0.73F, 1), glm::vec3(0.95F, 0.97F, 1.6F),
                                   math::smoothstep(-0.02F, 0.09F, rise));
    const glm::vec3 gain = glm::mix(low, glm::vec3(1.8F, 2.3F, 3.3F), day);
    const float level = light.at_eye.above.y + 0.6F * light.at_eye.direct.y;
    return {
        .halos = {glm::vec3(1), glm::vec3(0.25F, 0.3F, 0.42F)},
        .gains = {glm::mix(gain, glm::vec3(0.7F, 0.8F, 1), skies.loftiness), glm::vec3(0.26F, 0.38F, 0.66F)},
        .airglow = night_airglow * glm::vec3(0.4F, 0.45F, 0.55F),
        .richness = 1,
        .most_green = math::lerp(0.94F, 1.1F, day),
        .knee = math::lerp(0.7F, 1.2F, math::smoothstep(0, 0.1F, rise)) * math::pow(level, 0.75F)};
}

}  // namespace rr::fx::atmos
