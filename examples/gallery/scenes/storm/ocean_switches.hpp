#pragma once

#include <array>

#include <retroraster/weather/ocean.hpp>

#include "frame/scene.hpp"

namespace gallery::storm {

inline constexpr std::string_view ocean_group = "Ocean";

inline constexpr auto ocean_switches = std::to_array<Switch>({
    {.name = "near-waves",
     .summary = "Small sharp waves ruffle the water",
     .group = ocean_group,
     .how = "Two maps in world space each sum two octaves of sharp-crested waves. Their normals come from "
            "their heights."},
    {.name = "fft-waves",
     .summary = "The wind raises a sea",
     .group = ocean_group,
     .how = "An FFT sums a thousand waves. Their phases are fixed, and the wind sets only their heights, so "
            "nothing swims as it changes."},
    {.name = "wave-cascades",
     .summary = "A gale's long waves roll under the short ones",
     .group = ocean_group,
     .how = "A second FFT holds the longer waves. It repeats at another size and angle than the first."},
    {.name = "wave-noise",
     .summary = "The sea never shows its tiles",
     .group = ocean_group,
     .how = "Perlin noise moves each map about, trades one cascade for the other, and lays gusts on the "
            "ripples."},
    {.name = "whitecaps",
     .summary = "Crests break from Beaufort 4",
     .group = ocean_group,
     .how = "Foam is born where the waves squeeze the surface. A channel accumulates it, and it thins into "
            "lace."},
    {.name = "shore-waves",
     .summary = "Surf runs in and washes up the sand",
     .group = ocean_group,
     .how =
         "Gerstner waves follow the distance from the shore. They shorten and grow as they come, and break "
         "where they are too high for the depth."},
    {.name = "fresh-water",
     .summary = "A creek comes out beside the jetty",
     .group = ocean_group,
     .how =
         "A grid on the screen is cast onto its level. Its height, waves and colour blend into the sea's."},
    {.name = "tessellation",
     .summary = "The waves have shapes as well as shading",
     .group = ocean_group,
     .how = "Triangles bisect and merge by their distance, a step each frame. Neighbours change together, so "
            "nothing cracks."},
    {.name = "sea-reflections",
     .summary = "The water mirrors the jetty, the boats and the headland",
     .group = ocean_group,
     .how = "A ray is marched over the screen for every four pixels. Each takes that length along its own "
            "ripple's direction."},
});

inline rr::fx::OceanTechniques ocean_techniques(const Settings& settings) {
    return {.near_waves = settings.on("near-waves"),
            .far_waves = settings.on("fft-waves"),
            .second_cascade = settings.on("wave-cascades"),
            .noise = settings.on("wave-noise"),
            .whitecaps = settings.on("whitecaps"),
            .shore_waves = settings.on("shore-waves"),
            .fresh_water = settings.on("fresh-water"),
            .tessellation = settings.on("tessellation"),
            .reflections = settings.on("sea-reflections")};
}

}  // namespace gallery::storm
