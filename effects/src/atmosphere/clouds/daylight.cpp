#include "atmosphere/clouds/daylight.hpp"

#include <algorithm>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <retroraster/kit/math.hpp>

#include "atmosphere/common/luminance.hpp"

namespace rr::fx::atmos {
namespace {

float absorption_of(const CloudLayer& layer) {
    return 0.002F + 0.03F * layer.gloom;
}

/// An even deck would look flat, so its thick parts are made darker still.
float heap_relief_of(const Moment& moment) {
    return moment.techniques.overcast_contrast
               ? 0.016F * math::smoothstep(0.5F, 0.9F, moment.conditions.clouds.cover)
               : 0;
}

/// All that falls on a level surface.
glm::vec3 downwelling(const Illumination& light, glm::vec3 to_key) {
    return light.above + light.direct * std::max(to_key.y, 0.0F);
}

Illumination under_clouds(const Illumination& clear, const OutdoorLight& light, const CloudCeiling& ceiling) {
    // Lone clouds show their sunlit sides too.
    const glm::vec3 sides = light.at_cloud_bottom.direct * (0.25F * (1 - ceiling.overcast));
    const glm::vec3 glow =
        downwelling(light.at_cloud_top, light.to_key) * ceiling.albedo * ceiling.passed + sides;
    Illumination result = clear;
    result.above = glm::mix(clear.above, glow, ceiling.overcast);
    // The ground gives back the same share of whatever reaches it.
    const glm::vec3 direct = clear.direct * (std::max(light.to_key.y, 0.0F) * ceiling.key_through);
    result.below = clear.below * (result.above + direct) / (downwelling(clear, light.to_key) + 1e-20F);
    const glm::vec3 upright = glow * 0.4F + result.below * 0.5F;
    result.sunward = glm::mix(clear.sunward, upright, ceiling.overcast);
    result.leeward = glm::mix(clear.leeward, upright, ceiling.overcast);
    return result;
}

Illumination over_clouds(const Illumination& clear, const OutdoorLight& light, const CloudCeiling& ceiling) {
    Illumination result = clear;
    result.below = glm::mix(clear.below,
                            downwelling(light.at_cloud_top, light.to_key) * ceiling.albedo * ceiling.returned,
                            ceiling.overcast);
    const glm::vec3 gain = (result.below - clear.below) * 0.5F;
    result.sunward = glm::max(clear.sunward + gain, 0.0F);
    result.leeward = glm::max(clear.leeward + gain, 0.0F);
    return result;
}

}  // namespace

CloudCeiling ceiling_of(const Moment& moment, const CloudMap& map, const CloudProfile& profile,
                        float extinction, glm::vec3 to_key) {
    const CloudLayer& layer = moment.conditions.clouds;
    float hidden = 0;
    float passed = 0;
    float returned = 0;
    float metres = 0;
    for (int node = 0; node < ProfileTable::nodes; ++node) {
        const float depth = profile.columns[node] * extinction * map.mean_density;
        const float share = map.shares[node] * (1 - math::exp(-depth));
        const float heap = static_cast<float>(node) * ProfileTable::levels_per_cell - neutral_heap_level;
        const float felt = depth * math::exp2(heap * heap_relief_of(moment));
        const float diffused = 1 / (1 + diffusion_loss * felt);
        hidden += share;
        passed += share * diffused / (1 + absorption_of(layer) * felt);
        returned += share * (1 - diffused);
        metres += share * profile.columns[node];
    }
    if (hidden < 1e-6F) {
        return {};
    }
    // Water absorbs red the most.
    const glm::vec3 albedo = 1.0F - glm::vec3(0.5F, 0.38F, 0.22F) * layer.gloom;
    // A slanting ray has more chances to meet a cloud, by the ratio of the clouds' height to their width.
    const float tallness = std::min(metres / hidden / 1500, 1.0F);
    const auto gap_towards = [&](float sine) {
        const float slant = std::sqrt(std::max(1 - sine * sine, 0.0F)) / std::max(sine, 0.04F);
        return math::pow(std::max(1 - hidden, 0.0F), 1 + tallness * slant);
    };
    return {1 - gap_towards(0.7F), gap_towards(to_key.y), passed / hidden, returned / hidden, albedo};
}

CloudLighting light_on_clouds(const Moment& moment, const OutdoorLight& clear, const CloudCeiling& ceiling) {
    const Illumination& top = clear.at_cloud_top;
    const glm::vec3 albedo = ceiling.albedo;
    const float multiple = moment.techniques.multiple_scattering ? 1 : 0;

    const float closed = ceiling.overcast * ceiling.overcast;
    // Between lone clouds there is sky, and the sunlit sides of the others.
    const glm::vec3 round =
        (top.sunward + top.leeward + top.above) * 0.2F +
        top.direct * (0.05F * multiple * ceiling.overcast * std::max(clear.to_key.y, 0.0F));
    const glm::vec3 ground = under_clouds(clear.at_cloud_bottom, clear, ceiling).below;
    return {.to_key = clear.to_key,
            .direct_at_bottom = clear.at_cloud_bottom.direct * albedo,
            .direct_at_top = top.direct * albedo,
            .sky = top.above * (albedo * math::lerp(0.7F, 1.45F, closed)),
            .sides = round * (albedo * (1 - closed)),
            // Haze takes most of the land's colour on the way up.
            .ground = glm::mix(ground, glm::vec3(luminance_of(ground)), 0.6F) * (0.5F * albedo),
            .multiple = multiple,
            .seeping = std::max(clear.to_key.y, 0.0F) * math::lerp(0.3F, 1, closed),
            .burial = 0.06F * math::smoothstep(0.85F, 1, ceiling.overcast) *
                      math::smoothstep(0.02F, 0.15F, clear.to_key.y),
            .absorption = absorption_of(moment.conditions.clouds),
            .billow_relief = moment.techniques.overcast_contrast ? 2.4F : 0,
            .heap_relief = heap_relief_of(moment)};
}

OutdoorLight light_with_clouds(const OutdoorLight& clear, const CloudCeiling& ceiling, float climbed) {
    OutdoorLight light = clear;
    light.overcast = ceiling.overcast;
    light.key_through_clouds = ceiling.key_through;
    light.at_ground = under_clouds(clear.at_ground, clear, ceiling);
    const Illumination under = under_clouds(clear.at_eye, clear, ceiling);
    const Illumination over = over_clouds(clear.at_eye, clear, ceiling);
    for (const auto part :
         {&Illumination::above, &Illumination::below, &Illumination::sunward, &Illumination::leeward}) {
        light.at_eye.*part = glm::mix(under.*part, over.*part, climbed);
    }
    return light;
}

}  // namespace rr::fx::atmos
