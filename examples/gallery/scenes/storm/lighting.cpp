#include "scenes/storm/lighting.hpp"

#include "scenes/storm/world/village.hpp"

namespace gallery::storm {

rr::fx::Weather by_the_sun(rr::fx::Weather weather) {
    constexpr double lag = 0.7;
    weather.hour += 24 - lag;
    return weather;
}

Lighting lighting_for(const rr::fx::Weather& now, const rr::View& view) {
    using math::smoothstep;
    const rr::fx::WeatherParameters& weather = now.parameters;
    const float sun_height = glm::normalize(rr::fx::heavens_at(now.hour, caribbean_winter).sun).y;
    // The automatic exposure goes by the sky. An eye would widen in the porch's shade.
    const float on_porch = smoothstep(4, 1.5F, glm::distance(view.eye(), vec3(1.6F, porch_level + 1.5F, 0)));

    // In rain the sky is far brighter than the wet land, and from the water the picture is mostly sky.
    const float seawards = smoothstep(-30, -50, view.eye().x) * smoothstep(0.9F, -0.4F, view.forward().x);
    const float in_rain = math::lerp(0.2F, -0.85F, seawards) * smoothstep(0.15F, 0.35F, weather.cloud_gloom) *
                          smoothstep(0.1F, 0.4F, sun_height);
    const float day = smoothstep(-0.05F, 0.25F, sun_height);
    const float by_day = (0.2F * on_porch + in_rain) * day;
    // A stormy night is shot wide open with the lamps turned down, so that the clouds and the sea still show.
    const float by_night =
        (0.4F + 2.1F * smoothstep(0.2F, 0.85F, weather.cloud_gloom)) * smoothstep(0.04F, -0.2F, sun_height);
    const float lit = smoothstep(0.12F, 0, sun_height - 0.3F * weather.cloud_gloom);
    const float at_dusk =
        1 - 0.6F * smoothstep(0, 0.85F, weather.cloud_gloom) * smoothstep(-0.12F, 0, sun_height);
    return {.stops = by_day + by_night,
            .fill = day * (1 - 0.7F * smoothstep(0, 0.4F, weather.cloud_gloom)),
            .lit = lit,
            .lamps = 2.2F * lit * at_dusk * math::exp2(-by_night)};
}

}  // namespace gallery::storm
