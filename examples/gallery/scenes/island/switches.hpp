#pragma once

#include <array>

#include "frame/atmosphere_layer.hpp"

namespace gallery::island {

inline constexpr std::string_view weather_group = "Time and weather";
inline constexpr std::string_view sky_group = "Sky";
inline constexpr std::string_view sea_group = "Sea";
inline constexpr std::string_view light_group = "Light";
inline constexpr std::string_view camera_group = "Camera";

inline constexpr std::array<Switch, 20> switches{{
    {.name = "rain",
     .summary = "Streaks fall in clusters",
     .group = weather_group,
     .how = "A few thin quads move as one particle, at one speed. The wind tilts them."},
    {.name = "splashes",
     .summary = "Rings appear where the rain lands",
     .group = weather_group,
     .how = "Level rings are scattered below the eye, with no test for collisions. The depth test is "
            "reversed, so they show only where something hides them."},
    {.name = "mist",
     .summary = "Faint cards blow past in the rain",
     .group = weather_group,
     .how = "A few large cards spin in a box ahead of the eye. They have no depth test, so they tint even "
            "what is near."},
    {.name = "sky-box",
     .summary = "A dome, haze, cloud strips and a false sea follow the eye",
     .group = sky_group,
     .how = "The box is centred on the eye and sinks a little as the eye climbs. Six palettes, blended by "
            "hour and rain, colour it and all that lies under it."},
    {.name = "clouds",
     .summary = "Cards drift over the dome",
     .group = sky_group,
     .how = "Each cloud is three cards whose tops point at the zenith. They fade out near it, where they "
            "would be seen to flip."},
    {.name = "wind-lines",
     .summary = "White trails show the wind",
     .group = sky_group,
     .how = "Each is a ribbon that starts upwind and swerves on a sine. It loops once, and fades."},
    {.name = "sea-grid",
     .summary = "Four cosines raise a swell",
     .group = sea_group,
     .how = "A grid of vertices follows the eye, and fades into a flat skirt. It is calm round the "
            "island, and carries billboards of crests."},
    {.name = "foam",
     .summary = "White lines wobble on the sea",
     .group = sea_group,
     .how = "One texture of cells is read twice, as foam and as its darker copy. An indirect texture bends "
            "both."},
    {.name = "horizon",
     .summary = "Far water pales into the sky",
     .group = sea_group,
     .how = "Linear fog takes the colour of the false sea in the sky box. So no seam shows where the real "
            "sea ends."},
    {.name = "shore",
     .summary = "Surf washes up the beach",
     .group = sea_group,
     .how = "Three strips share one rhythm: wet sand, a wave and rolling foam. Only their texture "
            "coordinates move."},
    {.name = "water-edge",
     .summary = "Foam rings the rocks and the skiff",
     .group = sea_group,
     .how = "A strip has a texture of foam and one of dark reflection. Each is read twice, sliding in "
            "opposite directions, and summed."},
    {.name = "wave-particles",
     .summary = "The skiff leaves a wake",
     .group = sea_group,
     .how =
         "Round bumps are added up in a height texture. It displaces a mesh, whose slopes pick the colour."},
    {.name = "toon-ramp",
     .summary = "Surfaces have two flat tones",
     .group = light_group,
     .how = "The lit colour of a vertex is the coordinate of a ramp texture. The TEV picks the shade or the "
            "lit colour by it."},
    {.name = "cast-shadows",
     .summary = "The puffin casts its outline",
     .group = light_group,
     .how = "Its silhouette is drawn from the light and copied to a small texture. That is projected on "
            "nearby ground, and cut at a threshold."},
    {.name = "blob-shadows",
     .summary = "The chicks have round shadows",
     .group = light_group,
     .how = "A shallow box marks the ground in destination alpha. A disc is blended in where the mark is."},
    {.name = "light-volumes",
     .summary = "Lamps light pools of ground at night",
     .group = light_group,
     .how = "Three nested spheres mark what is inside them in destination alpha. One quad then adds the "
            "colour by that alpha."},
    {.name = "lens-flare",
     .summary = "The sun throws rays and ghosts",
     .group = camera_group,
     .how = "Five reads of the depth buffer tell how much of the sun is hidden. The next frame scales its "
            "sprites by that."},
    {.name = "depth-of-field",
     .summary = "The distance is softened",
     .group = camera_group,
     .how = "The frame is copied at half size, and so is blurred. A copy of the depth says how much of it to "
            "blend in."},
    {.name = "motion-trails",
     .summary = "What moves leaves a trail",
     .group = camera_group,
     .initial = false,
     .how = "The last frame's copy is blended over this one. The next copy holds the result, so a trail "
            "fades by degrees."},
    atmosphere_switch(sky_group),
}};

inline constexpr std::array<Parameter, 14> parameters{{
    {"hour", "Time of day; below 0 it follows the tour", weather_group, -1, -1, 24},
    {"rain", "How hard it rains; below 0 it follows the tour", weather_group, -0.1F, -0.1F, 1},
    {"wind", "Metres a second", weather_group, 8, 0, 20},
    {"mist-opacity", "Of one card in full rain", weather_group, 0.1F, 0, 0.4F, "mist"},
    {"cloud-cover", "The share of the clouds that shows in fair weather", sky_group, 0.4F, 0, 1, "clouds"},
    {"sea-state", "The height of the swell: 30 is a storm", sea_group, 10, 0, 30, "sea-grid"},
    {"foam-size", "Metres across a cell", sea_group, 6, 2, 16, "foam"},
    {"run-up", "Metres that the surf runs inland", sea_group, 2.2F, 0.5F, 3.5F, "shore"},
    {"edge-width", "Metres of foam round a rock", sea_group, 1.6F, 0.3F, 4, "water-edge"},
    {"wake-height", "Metres", sea_group, 0.14F, 0.02F, 0.3F, "wave-particles"},
    {"toon-border", "The cosine at which light turns to shade", light_group, 0.1F, -0.6F, 0.7F, "toon-ramp"},
    {"lamp-brightness", "What each sphere adds", light_group, 0.16F, 0, 0.4F, "light-volumes"},
    {"flare-strength", "Of the rays and ghosts", camera_group, 0.65F, 0, 2, "lens-flare"},
    {"focus", "Metres to where the blur begins", camera_group, 90, 5, 300, "depth-of-field"},
}};

}  // namespace gallery::island
