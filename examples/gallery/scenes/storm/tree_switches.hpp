#pragma once

#include <array>

#include "frame/settings.hpp"

namespace gallery::storm {

inline constexpr auto tree_switches = std::to_array<Switch>({
    {.name = "tree-bending",
     .summary = "Near plants bend with the wind",
     .group = "Wind",
     .how = "Each joint of a skeleton turns towards the wind by the load that it carries, and swings at its "
            "limb's own pace. Gusts travel downwind from tree to tree."},
});

}  // namespace gallery::storm
