#include "weather/tempest/dimming.hpp"

#include <glm/common.hpp>

#include <retroraster/kit/math.hpp>

#include "atmosphere/common/luminance.hpp"

namespace rr::fx::weather {
namespace {

/// Of a white surface's exposed light, as a share of a fair day's.
glm::vec3 gain_under(glm::vec3 exposed, float darkest) {
    constexpr float fair_day = 1.5F;
    const float level = std::max(atmos::luminance_of(exposed), 1e-9F);
    const float share = math::pow(std::min(level / fair_day, 1.0F), 0.75F);
    // The eye discounts much of the light's colour.
    const glm::vec3 tint = glm::mix(glm::vec3(1), glm::min(exposed / level, 2.0F), 0.6F * (1 - share));
    return glm::min(tint * math::lerp(darkest, 1, share), 1.0F);
}

}  // namespace

void dim_to_weather(atmos::ScreenColors& screen, const LayerLook& look,
                    const atmos::Surroundings& surroundings, float automatic_exposure) {
    const atmos::OutdoorLight& light = surroundings.light;
    // The exposure opens under rain cloud, for dark wet things. A console's bright colours need none of that.
    const float exposure =
        automatic_exposure * (1 - 0.7F * surroundings.moment.conditions.clouds.gloom * light.overcast);
    const atmos::Illumination& here = light.at_ground;
    const glm::vec3 ambient = (here.above + here.sunward * 0.5F) * exposure;
    // A low sun still lights walls.
    const float facing = 0.4F + 0.6F * std::max(light.to_key.y, 0.0F);
    const float unclouded = screen.occluders.clouds != nullptr ? 1 : light.key_through_clouds;
    const glm::vec3 direct = here.direct * (facing * unclouded * exposure);
    const glm::vec3 lit = glm::mix(glm::vec3(1), gain_under(ambient + direct, look.darkest), look.dimming);
    // A game that dims itself has allowed for a closed deck, so shadows fade as the clouds close.
    const glm::vec3 shaded = glm::mix(1.0F - screen.direct_share * light.key_through_clouds,
                                      gain_under(ambient, look.darkest), look.dimming);
    screen.gain = lit;
    screen.direct_share = 1.0F - glm::min(shaded / glm::max(lit, 1e-9F), 1.0F);
    screen.dimness = 1 - atmos::luminance_of(glm::mix(shaded, lit, light.key_through_clouds));
    screen.dimness = std::max(screen.dimness, 0.0F) * look.dimming;
    if (look.own_sky) {
        // A blue sky turns grey under cloud, and night takes more from it than from the land.
        screen.sky_dimness = screen.dimness * (1 + 1.3F * light.overcast);
        screen.sky_gain = 1 - 0.55F * screen.dimness * screen.dimness * screen.dimness;
    }
}

}  // namespace rr::fx::weather
