#pragma once

#include <array>
#include <optional>

#include "atmosphere/clouds/maps.hpp"

namespace rr::fx::atmos {

/// What the weather makes of the height table: the envelope of the cloud over each of the map's levels.
struct CloudProfile {
    ProfileTable envelope;
    ProfileTable overhead;
    /// The metres of cloud over each level, after the usual erosion.
    std::array<float, ProfileTable::nodes> columns{};
    float top = 0;  ///< 0 if there is no cloud.
    float billow_depth = 0, detail_depth = 0;
    float broadness = 0;  ///< The weight of the built-in map's broad heaps. Tall clouds need wide feet.
    float base_slope = 1, base_lift = 0;
    float shore_level = 0, firm_levels = 1;
    float scale = 1;  ///< Of the lengths of erosion and edges: 1, or less in a thin layer.

    /// It takes some tens of microseconds, and follows the layer smoothly.
    void build(const CloudLayer& layer, const CloudMap& map,
               const std::optional<ProfileTable::Nodes>& height_table);
};

}  // namespace rr::fx::atmos
