#pragma once

#include <array>

#include <retroraster/weather/lightning.hpp>

#include "frame/scene.hpp"

namespace gallery::storm {

inline constexpr std::string_view lightning_group = "Lightning";

inline constexpr auto lightning_switches = std::to_array<Switch>({
    {.name = "bolts",
     .summary = "Forked bolts strike offshore",
     .group = lightning_group,
     .how = "Particles go down a cylinder and leave nodes. A ribbon joins those, and is split and perturbed "
            "between them."},
    {.name = "flash",
     .summary = "Lightning lights the village, the fog and the rain",
     .group = lightning_group,
     .how =
         "It comes from the bolt's side, and wet things mirror it. It goes over the finished picture, so no "
         "history keeps it."},
    {.name = "cloud-lightning",
     .summary = "Lightning glows within the clouds",
     .group = lightning_group,
     .how =
         "A cylinder of light lies in the cloud. The march notes how readily light gets out at each pixel, "
         "and the glow is added after the reconstruction."},
});

/// Out to sea, as seen down the road.
inline rr::fx::LightningDescription offshore_lightning(const Settings& settings) {
    return {.area = rr::fx::StrikeArea{.nearest = 1300, .farthest = 2600, .bearing = 263, .spread = 30},
            .sheet_share = 0.25F,
            .techniques = {settings.on("bolts"), settings.on("flash"), settings.on("cloud-lightning")}};
}

}  // namespace gallery::storm
