#include "atmosphere/frame/film.hpp"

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

}  // namespace

float automatic_exposure(const Moment& moment, const OutdoorLight& clear, const OutdoorLight& light) {
    constexpr float at_unit_light = 2.5F;
    constexpr float adaptation_to_hour = 0.7F;
    constexpr float adaptation_to_cloud = 0.38F;
    const CloudLayer& layer = moment.conditions.clouds;
    const float risen = math::smoothstep(layer.bottom, layer.bottom + layer.thickness, moment.view.eye().y);
    const float without_clouds = metered_light(clear, 1);
    const float with_clouds = metered_light(light, math::lerp(light.key_through_clouds, 1, risen));
    return at_unit_light * math::pow(without_clouds, -adaptation_to_hour) *
           math::pow(with_clouds / without_clouds, -adaptation_to_cloud);
}

glm::vec3 direct_share(const OutdoorLight& light) {
    const glm::vec3 direct = light.at_ground.direct * std::max(light.to_key.y, 0.0F);
    return direct / (direct + light.at_ground.above + 1e-20F);
}

}  // namespace rr::fx::atmos
