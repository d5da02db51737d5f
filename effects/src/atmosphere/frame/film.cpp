#include "atmosphere/frame/film.hpp"

#include <numeric>

#include <retroraster/kit/math.hpp>

#include "atmosphere/common/luminance.hpp"

namespace rr::fx::atmos {

namespace {

/// The brightness of a scene in which `unshaded` of the key light arrives.
float metered_light(const OutdoorLight& light, float unshaded) {
    constexpr float darkest = 0.0012F;
    // A low sun gives level ground little, but lights slopes and clouds, and glows on after it has set.
    const float facing = 0.6F + 0.4F * std::max(light.to_key.y, 0.0F);
    const Illumination& here = light.at_eye;
    const glm::vec3 sum = here.above + here.sunward + here.direct * (unshaded * facing) +
                          light.at_cloud_top.direct * (unshaded * 0.1F);
    return std::max(luminance_of(sum), 0.0F) + darkest;
}

/// The share of the key light that gets through the clouds near the eye. It is a mean over a wide patch, so
/// that the exposure eases as a gap goes by.
float sunshine_nearby(const Occluder& cloud_shadow) {
    constexpr int side = 4;
    constexpr float spacing = 25;
    Points points{};
    for (int row = 0; row < side; ++row) {
        for (int column = 0; column < side; ++column, ++points.count) {
            points.x[points.count] = spacing * (static_cast<float>(column) - (side - 1) / 2.0F);
            points.z[points.count] = spacing * (static_cast<float>(row) - (side - 1) / 2.0F);
        }
    }
    Values shares;
    Occluders{.clouds = &cloud_shadow}.visibility(points, shares);
    return std::accumulate(shares.begin(), shares.begin() + points.count, 0.0F) / (side * side);
}

}  // namespace

float automatic_exposure(const Moment& moment, const OutdoorLight& clear, const OutdoorLight& light,
                         const Occluder* cloud_shadow) {
    constexpr float at_unit_light = 2.5F;
    constexpr float adaptation_to_hour = 0.7F;
    constexpr float adaptation_to_cloud = 0.38F;

    const CloudLayer& layer = moment.conditions.clouds;
    const float risen = math::smoothstep(layer.bottom, layer.bottom + layer.thickness, moment.view.eye().y);
    const float without_clouds = metered_light(clear, 1);
    const auto adapted = [&](float unshaded, float adaptation) {
        return math::pow(metered_light(light, math::lerp(unshaded, 1, risen)) / without_clouds, -adaptation);
    };
    float for_clouds = adapted(light.key_through_clouds, adaptation_to_cloud);
    // Rain cloud takes so much daylight that the eye opens much further, and then a gap in it would blind.
    // The night is left alone, so that lamps look alike in all weathers.
    const float rainy =
        math::smoothstep(0, 0.2F, layer.gloom) * math::smoothstep(-6.6F, -2.6F, math::log2(without_clouds));
    if (rainy > 0) {
        const float sunshine =
            cloud_shadow != nullptr ? sunshine_nearby(*cloud_shadow) : light.key_through_clouds;
        const float adaptation_to_rain_cloud = math::lerp(1, 0.8F, layer.gloom);
        // But a storm is to look dark.
        const float menace = math::exp2(-1.7F * layer.gloom * layer.gloom);
        for_clouds *= math::pow(adapted(sunshine, adaptation_to_rain_cloud) * menace / for_clouds, rainy);
    }
    return at_unit_light * math::pow(without_clouds, -adaptation_to_hour) * for_clouds;
}

glm::vec3 direct_share(const OutdoorLight& light) {
    const glm::vec3 direct = light.at_ground.direct * std::max(light.to_key.y, 0.0F);
    return direct / (direct + light.at_ground.above + 1e-20F);
}

}  // namespace rr::fx::atmos
