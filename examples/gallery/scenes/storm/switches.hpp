#pragma once

#include <retroraster/weather/weather_renderer.hpp>

#include "frame/outdoor_scene.hpp"
#include "frame/outdoor_settings.hpp"
#include "frame/weather_scene.hpp"
#include "scenes/storm/lightning_switches.hpp"
#include "scenes/storm/ocean_switches.hpp"
#include "scenes/storm/rain_switches.hpp"
#include "scenes/storm/tree_switches.hpp"

namespace gallery::storm {

using rr::fx::WetTechniques;

inline constexpr std::string_view weather_group = "Time and weather";
inline constexpr std::string_view water_group = "Wet surfaces";
inline constexpr std::string_view light_group = "Light and reflections";

struct WetSwitch {
    bool WetTechniques::* flag;
    std::string_view name;
    std::string_view summary;
    std::string_view group;
    std::string_view how;
};

inline constexpr auto wet_switches = std::to_array<WetSwitch>({
    {&WetTechniques::wetness, "wetness", "Rain darkens porous things and makes sealed ones shine",
     water_group,
     "Each material's porosity comes from its substance and roughness. Water soaks into what is porous, and "
     "lies as a film on the rest."},
    {&WetTechniques::rain_shadow, "rain-shadow", "Roofs keep things dry", water_group,
     "The scene's depth is drawn along the rain, as for a shadow. Whatever lies behind it stays dry, with a "
     "soft edge."},
    {&WetTechniques::body_wetness, "body-wetness", "The figure and the van keep their own wetness",
     water_group,
     "Each tests how much rain can reach it, and soaks or dries by degrees. Wading leaves a waterline."},
    {&WetTechniques::droplets, "droplets", "Water beads on skin and leaves", water_group,
     "A map of beads bends the normal and sharpens the highlight. More of them show as the surface gets "
     "wetter."},
    {&WetTechniques::streaks, "streaks", "Rain runs down the van and beads on its roof", water_group,
     "Streaks scroll down upright panels, in the van's own space. On level ones, drops come and go in "
     "place."},
    {&WetTechniques::wipers, "wipers", "Wipers clear the windscreen", water_group,
     "Each point of the glass knows when a blade last passed it. The drops come back in the time since."},
    {&WetTechniques::ground_decals, "ground-decals", "Tyre tracks and mud lie on the road", water_group,
     "Decals are baked into cached tiles of the ground. They bring their own roughness and porosity, so they "
     "wet differently."},
    {&WetTechniques::splash_spots, "splash-spots", "The first rain speckles the ground", water_group,
     "Each spot of a map has a wetness at which it darkens. The spots join up as the rain goes on."},
    {&WetTechniques::puddles, "puddles", "Hollows fill with water", water_group,
     "A puddle makes the ground muddy, level and as smooth as a mirror. It grows and shrinks more slowly "
     "than the wetness."},
    {&WetTechniques::ripples, "ripples", "Rain and wind stir the puddles", water_group,
     "A flipbook of rings is scaled by the rain. A map of waves scrolls over it with the wind."},
    {&WetTechniques::multiple_scattering, "surface-scattering", "Rough surfaces keep all their light",
     light_group,
     "Light bounces between a rough surface's tiny facets before it leaves. A second lobe gives back what "
     "one bounce would lose."},
    {&WetTechniques::area_lights, "area-lights", "Windows light what is round them", light_group,
     "Each window is a rectangle, over which a linearly transformed cosine is integrated. Its highlight has "
     "its shape."},
    {&WetTechniques::translucent_foliage, "translucent-foliage", "Leaves glow against the light", light_group,
     "A leaf has a wrapped lobe on each side. The one behind carries the light that gets through."},
    {&WetTechniques::probes, "probes", "Light bounces off walls and the ground", light_group,
     "Probes are baked for eleven times of day, the night's lamps and the open sky. The hour blends them, "
     "and cloud fades the sun's share."},
    {&WetTechniques::screen_reflections, "screen-reflections", "Smooth things mirror what is on the screen",
     light_group,
     "A reflected ray is marched through the frame's depth. Where it hits, it takes the picture's light."},
    {&WetTechniques::ray_reflections, "ray-reflections", "They mirror what is off the screen too",
     light_group,
     "Rays that leave the screen are traced through the scene's triangles. There are few of them, and "
     "neighbours share."},
    {&WetTechniques::cube_maps, "cube-maps", "Baked cube maps fill in the other reflections", light_group,
     "They hold materials and depths in place of light. One face is lit afresh each frame, so they follow "
     "the hour and the weather."},
});

/// The atmosphere's that have nothing to work on here.
inline constexpr std::array<std::string_view, 4> idle_switches{"terrain-shadows", "fog-map", "media",
                                                               "preintegrated-lamps"};

inline constexpr auto switches = [] {
    std::array<Switch, wet_switches.size() + outdoor::switches.size() - idle_switches.size()> all{};
    const auto rest = std::ranges::transform(wet_switches, all.begin(), [](const WetSwitch& one) {
        return Switch{.name = one.name, .summary = one.summary, .group = one.group, .how = one.how};
    });
    std::ranges::copy_if(outdoor::switches, rest.out, [](const Switch& one) {
        return std::ranges::find(idle_switches, one.name) == idle_switches.end();
    });
    return followed_by(
        followed_by(followed_by(followed_by(all, ocean_switches), rain_switches), lightning_switches),
        tree_switches);
}();

/// In the order of fx::SurfaceView.
inline constexpr auto surface_views = std::to_array<ViewInfo>({
    {"wetness", true, "How wet each surface is."},
    {"rain-shadow", true, "Where the rain can reach."},
    {"porosity", true, "How much water each surface soaks up."},
    {"roughness", true, "Each surface's roughness, once it is wet."},
    {"bounced-light", true, "The light that comes from the probes."},
    {"screen-reflections", true, "The reflections that were found on the screen."},
    {"ray-reflections", true, "The reflections that rays found."},
    {"cube-reflections", true, "The reflections that come from cube maps."},
});
inline constexpr auto views = followed_by(outdoor_views, surface_views);

/// The tour's own weather, the climate's forecast, and then the built-in presets.
inline constexpr std::array<std::string_view, 10> weathers{
    "tour", forecast_choice, "few-clouds",    "broken-clouds", "mist",
    "fog",  "light-rain",    "moderate-rain", "heavy-rain",    "thunderstorm"};
inline constexpr std::array<std::string_view, 4> grounds{"weather", "dry", "damp", "soaked"};

inline constexpr auto parameters = followed_by(
    std::to_array<Parameter>({
        outdoor::choice(weather_parameter, "The tour's, the forecast's, or one preset", weather_group, 0,
                        weathers),
        {"hour", "When the tour or the forecast begins; a preset stays there", weather_group, 12, 0, 24},
        {"fast-forward", "How many times faster the weather and the clock run", weather_group, 1, 1, 60},
        outdoor::choice("ground", "Holds the wetness, whatever the weather does", weather_group, 0, grounds),
        drops_parameter,
    }),
    outdoor::parameters);

}  // namespace gallery::storm
