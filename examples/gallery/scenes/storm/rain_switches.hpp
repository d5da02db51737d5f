#pragma once

#include <retroraster/weather/rainfall.hpp>

#include "frame/settings.hpp"

namespace gallery::storm {

inline constexpr std::string_view rain_group = "Rain";

inline constexpr auto rain_switches = std::to_array<Switch>({
    {.name = "rain",
     .summary = "Drops fall as streaks",
     .group = rain_group,
     .how =
         "Particles wrap round in cylinders that follow the camera, and the rain shadow hides them. They are "
         "sorted, and drawn after the antialiasing."},
    {.name = "near-drops",
     .summary = "More drops fall close to the camera",
     .group = rain_group,
     .how =
         "A small cylinder holds a sixth of the drops. It gives the long streaks, and most of the splashes "
         "that are large enough to see."},
    {.name = "rain-turbulence",
     .summary = "Eddies toss the drops about",
     .group = rain_group,
     .how = "Each drop takes its sideways speed from the 3D texture that also makes the fog's wisps."},
    {.name = "rain-lighting",
     .summary = "Drops glitter in the sun, lamps and lightning",
     .group = rain_group,
     .how =
         "Each vertex gathers the lights into spherical harmonics. A pixel reads them by the normal across "
         "the streak."},
    {.name = "splashes",
     .summary = "Drops splash on floors and roofs",
     .group = rain_group,
     .how = "A drop that crosses the depth buffer leaves a crown, droplets, a ring and spray, unless the "
            "depths round "
            "it show a wall."},
    {.name = "drips",
     .summary = "Water drips from the eaves",
     .group = rain_group,
     .how = "A search of the rain shadow finds the edges of roofs near the camera. Each place drips for a "
            "few seconds."},
    {.name = "rain-curtains",
     .summary = "Distant rain hangs in veils",
     .group = rain_group,
     .how =
         "Two veils lie beyond the drops. Their folds are the turbulence, drawn out along the rain's fall."},
});

inline constexpr Parameter drops_parameter{
    "drops", "How many raindrops a downpour has", rain_group, 20000, 0, 200000, "rain"};

inline rr::fx::Rainfall rainfall_of(const Settings& settings) {
    return {.drops = static_cast<std::size_t>(settings.value(drops_parameter.name)),
            .techniques = {.streaks = settings.on("rain"),
                           .near_drops = settings.on("near-drops"),
                           .turbulence = settings.on("rain-turbulence"),
                           .lighting = settings.on("rain-lighting"),
                           .splashes = settings.on("splashes"),
                           .drips = settings.on("drips"),
                           .curtains = settings.on("rain-curtains")}};
}

}  // namespace gallery::storm
