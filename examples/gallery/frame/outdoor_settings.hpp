#pragma once

// The switches and parameters of every scene that an OutdoorScene draws. See followed_by().

#include <array>

#include <retroraster/atmosphere/techniques.hpp>

#include "frame/settings.hpp"

namespace gallery::outdoor {

using rr::fx::Techniques;

inline constexpr std::string_view sky_group = "Sky and cloud";
inline constexpr std::string_view fog_group = "Fog and lamps";
inline constexpr std::string_view shadow_group = "Shadows and shafts";
inline constexpr std::string_view picture_group = "Picture";

struct TechniqueSwitch {
    bool Techniques::* flag;
    std::string_view name;
    std::string_view summary;
    std::string_view group;
    std::string_view how;
};

inline constexpr auto technique_switches = std::to_array<TechniqueSwitch>({
    {&Techniques::clouds, "clouds", "Volumetric cloud that can be flown through", sky_group,
     "A map from above and a table of heights give the shape, and 3D noise erodes it. Rays stride through "
     "empty air and take short steps inside."},
    {&Techniques::multiple_scattering, "multiple-scattering", "Light soaks into thick cloud and fog",
     sky_group,
     "Light that has bounced many times fades more slowly than the sun's own, and comes from all round. "
     "Without it, cloud looks like rock."},
    {&Techniques::aerial_perspective, "aerial-perspective", "Distance takes the colour of the air", sky_group,
     "The air between the eye and a surface dims it and adds its own light. It is the same air that makes "
     "the sky."},
    {&Techniques::cirrus, "cirrus", "Streaks of ice above the other clouds", sky_group,
     "One map lies on the dome and another round the horizon. Both are lit by the sun at their own height."},
    {&Techniques::celestial_bodies, "celestial-bodies", "The sun, moon and stars", sky_group,
     "They are placed by the hour, the date and the latitude. The air reddens them, and cloud hides them."},
    {&Techniques::froxel_fog, "froxel-fog", "Fog within 200 metres", fog_group,
     "The view is cut into cells, and each is given a density and lit. The cells are summed from front to "
     "back, and read at each pixel's depth."},
    {&Techniques::far_fog, "far-fog", "Fog beyond 200 metres", fog_group,
     "A few rays are marched from the last cell to the horizon. Their steps grow with the distance."},
    {&Techniques::light_shafts, "light-shafts", "Shadows fall on fog and air", shadow_group,
     "Each sample of fog asks the shadow maps whether it sees the sun. What is left lit between the shadows "
     "shows as shafts."},
    {&Techniques::cascaded_shadows, "cascaded-shadows", "Near things cast shadows", shadow_group,
     "The scene's depth is drawn from the sun into nested maps. The nearest map is the finest."},
    {&Techniques::cloud_shadows, "cloud-shadows", "Clouds shade the land and the fog", shadow_group,
     "A map round the camera holds how much sunlight gets through the layer. It moves with the wind."},
    {&Techniques::terrain_shadows, "terrain-shadows", "The land shades itself, fog and cloud", shadow_group,
     "A sweep over the height field finds how high the shadow reaches at each place. One look-up then "
     "answers for any altitude."},
    {&Techniques::soft_shafts, "soft-shafts", "Shafts come from small, blurred shadow maps", shadow_group,
     "Cells of fog are far coarser than a shadow map's texels, so sharp shadows break into steps. The maps "
     "are shrunk and blurred first."},
    {&Techniques::shadow_history, "shadow-history", "Shadows in fog build up over frames", shadow_group,
     "Each frame tests another point in every cell. A volume keeps the running mean, which steadies thin "
     "shafts."},
    {&Techniques::overcast_contrast, "overcast-contrast", "Heavy cover keeps its depth", sky_group,
     "As the cover closes, the air under it is shaded and the fog is faded. That keeps a blue band off the "
     "horizon, and the clouds from going flat."},
    {&Techniques::fog_map, "fog-map", "Fog follows the land", fog_group,
     "A picture from above lifts the fog's top and varies its falloff and density. It is painted from the "
     "terrain."},
    {&Techniques::media, "media", "Smoke that is modelled in voxels", fog_group,
     "A small volume holds the shape, and has a colour of its own. Two offset copies of its detail flow with "
     "the wind and fade into each other."},
    {&Techniques::preintegrated_lamps, "preintegrated-lamps", "Beams are sharp and leave no trail", fog_group,
     "The light that a ray gathers across a cone comes from a table. Off, the beam is lit in cells like any "
     "other lamp."},
    {&Techniques::antialiasing, "antialiasing", "Edges are smoothed over frames", picture_group,
     "Each frame moves the surfaces by a fraction of a pixel. The last picture is reprojected, clamped and "
     "blended in."},
});

inline constexpr auto switches = [] {
    std::array<Switch, technique_switches.size()> all{};
    std::ranges::transform(technique_switches, all.begin(), [](const TechniqueSwitch& one) {
        return Switch{.name = one.name, .summary = one.summary, .group = one.group, .how = one.how};
    });
    return all;
}();

// In the order of the library's enumerations.
inline constexpr std::array<std::string_view, 3> qualities{"low", "standard", "high"};
inline constexpr std::array<std::string_view, 2> reconstructions{"temporal", "depth-aware"};
inline constexpr std::array<std::string_view, 3> fog_filters{"none", "temporal", "bilateral"};
inline constexpr std::array<std::string_view, 2> lamp_searches{"every-lamp", "binned"};

/// A parameter that picks among `names`.
constexpr Parameter choice(std::string_view name, std::string_view summary, std::string_view group,
                           auto initial, std::span<const std::string_view> names) {
    return {name, summary, group, static_cast<float>(initial), 0, static_cast<float>(names.size() - 1),
            {},   names};
}

inline constexpr std::array parameters{
    Parameter{"exposure", "Stops brighter than the automatic exposure", picture_group, 0, -3, 3},
    choice("quality", "How many rays, steps and cells there are", picture_group, rr::fx::Quality::standard,
           qualities),
    choice("reconstruction", "How a few rays become a picture of the clouds", picture_group,
           Techniques{}.reconstruction, reconstructions),
    choice("fog-filter", "How the noise of the fog's cells is smoothed", fog_group, Techniques{}.fog_filter,
           fog_filters),
    choice("lamp-search", "How cells find their lamps; it changes only the time", fog_group,
           Techniques{}.binned_lamps, lamp_searches),
};

}  // namespace gallery::outdoor
