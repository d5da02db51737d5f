#include "atmosphere/frame/film.hpp"

#include <glm/geometric.hpp>

#include <retroraster/kit/math.hpp>

namespace rr::fx::atmos {

float automatic_exposure(const Moment& moment, const OutdoorLight& light) {
    constexpr glm::vec3 luminance{0.2126F, 0.7152F, 0.0722F};
    constexpr float at_unit_light = 1.7F;
    constexpr float adaptation = 0.72F;
    constexpr float darkest = 1e-7F;
    const CloudLayer& layer = moment.conditions.clouds;
    const float risen =
        math::smoothstep(layer.bottom, layer.bottom + layer.thickness + 1, moment.view.eye().y);
    const float unshaded = math::lerp(light.key_through_clouds, 1, risen);
    // A low sun gives level ground little, but still lights slopes and clouds.
    const float facing = 0.4F + 0.6F * std::max(light.to_key.y, 0.0F);
    const float level = glm::dot(light.at_eye.above + light.at_eye.direct * (unshaded * facing), luminance);
    return at_unit_light * math::pow(std::max(level, 0.0F) + darkest, -adaptation);
}

glm::vec3 direct_share(const OutdoorLight& light) {
    const glm::vec3 direct = light.at_ground.direct * std::max(light.to_key.y, 0.0F);
    return direct / (direct + light.at_ground.above + 1e-20F);
}

}  // namespace rr::fx::atmos
