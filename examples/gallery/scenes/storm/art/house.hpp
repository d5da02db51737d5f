#pragma once

#include <retroraster/weather/area_light.hpp>

#include "scenes/storm/art/stuff.hpp"

namespace gallery::storm {

inline constexpr float storey_height = 3.1F;
/// From the front of a veranda to the foot of its steps.
inline constexpr float steps_reach = 1.2F;

/// In a house's own space the front wall faces +z, with the middle of its foot at the origin.
struct HousePlan {
    float width = 7;
    float depth = 5.5F;
    int storeys = 1;
    float veranda = 1.8F;  ///< How deep.
    std::uint32_t walls;
    std::uint32_t dado;  ///< The band along their foot.
    std::uint32_t shutters;
    std::uint32_t roof;
};

struct House {
    Workbench bench;
    std::vector<rr::fx::AreaLight> windows;  ///< The ground floor's, at the front.
};

House build_house(const HousePlan& plan);

}  // namespace gallery::storm
