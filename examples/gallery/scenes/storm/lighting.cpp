#include "scenes/storm/lighting.hpp"

#include "scenes/storm/world/village.hpp"

namespace gallery::storm {

rr::fx::Weather by_the_sun(rr::fx::Weather weather) {
    constexpr double lag = 0.7;
    weather.hour += 24 - lag;
    return weather;
}

rr::fx::Conditions graded_conditions(const rr::fx::Weather& weather) {
    using math::smoothstep;
    rr::fx::Conditions conditions = rr::fx::conditions_of(weather, caribbean_winter);
    const float sun_height = glm::normalize(conditions.heavens.sun).y;
    // Each is the opposite of the light's own cast: violet before sunrise, and then amber.
    const vec3 at_dawn =
        glm::mix(vec3(0.88F, 1, 0.7F), vec3(0.8F, 0.98F, 0.94F), smoothstep(0, 0.14F, sun_height));
    const vec3 mist = glm::mix(at_dawn, vec3(0.76F, 0.89F, 0.86F), smoothstep(0.2F, 0.7F, sun_height));
    const float gloom = weather.parameters.cloud_gloom;
    const float slaty = smoothstep(0.05F, 0.6F, gloom) * smoothstep(-0.05F, 0.2F, sun_height);
    const vec3 rain = glm::mix(vec3(0.78F, 0.95F, 1), vec3(0.1F, 0.2F, 0.29F), slaty);
    conditions.fog.albedo = glm::mix(mist, rain, smoothstep(0, 0.2F, gloom));
    conditions.fog.falloff *= 1 + 1.4F * slaty;
    // The day rushes by, so in any breeze the clouds do too. Aloft the wind veers, which brings a shadow over
    // the peaks and the lagoon before the first rain.
    constexpr float cloud_speed = 65;
    const float wind = weather.parameters.wind_speed;
    const float breezy = smoothstep(1.5F, 3, wind);
    conditions.wind = rr::turn(-0.7F * breezy) * conditions.wind;
    conditions.cloud_wind = math::lerp(conditions.cloud_wind, cloud_speed / std::max(wind, 3.0F), breezy);
    // Where storm clouds hide the moon, it is kept high, or the sky would be black until it had risen.
    vec3& moon = conditions.heavens.moon;
    moon.y = math::lerp(moon.y, std::max(moon.y, 0.9F), smoothstep(0.55F, 0.85F, gloom));
    return conditions;
}

Lighting lighting_for(const rr::fx::Weather& now, const rr::View& view) {
    using math::smoothstep;
    const rr::fx::WeatherParameters& weather = now.parameters;
    const float sun_height = glm::normalize(rr::fx::heavens_at(now.hour, caribbean_winter).sun).y;
    // The automatic exposure goes by the sky. An eye would widen in the porch's shade.
    const float on_porch = smoothstep(4, 1.5F, glm::distance(view.eye(), vec3(1.6F, porch_level + 1.5F, 0)));

    // In rain the sky is far brighter than the wet land, and from the water the picture is mostly sky.
    const float seawards = smoothstep(-30, -50, view.eye().x);
    const float in_rain = math::lerp(0.05F, -0.35F, seawards) *
                          smoothstep(0.15F, 0.35F, weather.cloud_gloom) * smoothstep(0.1F, 0.4F, sun_height);
    const float day = smoothstep(-0.05F, 0.25F, sun_height);
    // Fog before sunrise should look white, and the wet sand under it pale.
    const float in_fog =
        0.7F * smoothstep(0.002F, 0.02F, weather.fog_density) * smoothstep(0.2F, 0.05F, sun_height);
    // The slaty fog darkens a storm's sky already, so the land can have back most of the light that it loses.
    const float in_gloom = 1.4F * weather.cloud_gloom * weather.cloud_gloom;
    const float by_day = (0.2F * on_porch + in_rain + in_gloom) * day + in_fog;
    // A stormy night is shot wide open with the lamps turned down, so that the clouds and the sea still show.
    const float by_night =
        (0.4F + 2.1F * smoothstep(0.2F, 0.85F, weather.cloud_gloom)) * smoothstep(0.06F, -0.1F, sun_height);
    const float lit = smoothstep(0.12F, 0, sun_height - 0.3F * weather.cloud_gloom);
    const float at_dusk =
        1 - 0.6F * smoothstep(0, 0.85F, weather.cloud_gloom) * smoothstep(-0.12F, 0, sun_height);
    return {.stops = by_day + by_night,
            .fill = day * (1 - 0.7F * smoothstep(0, 0.4F, weather.cloud_gloom)),
            .lit = lit,
            .lamps = 2.2F * lit * at_dusk * math::exp2(-by_night)};
}

}  // namespace gallery::storm
