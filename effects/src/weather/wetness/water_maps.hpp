#pragma once

#include <array>

#include "atmosphere/common/grids.hpp"
#include "weather/wetness/detail_map.hpp"

namespace rr::fx::weather {

/// The patterns that water makes. The first two channels of a map with a normal are its tilt along x and y.
struct WaterMaps {
    /// Metres after which each repeats. Those that lie on the ground divide the mottle's.
    static constexpr float drop_span = 0.64F;
    static constexpr float streak_span = 1.28F;
    static constexpr float spot_span = 1;
    static constexpr float ripple_span = 2;
    static constexpr float wave_span = 2;
    static constexpr float mottle_span = 32;

    WaterMaps();

    DetailMap drops;       ///< Normal, height, and a number for each drop.
    DetailMap streaks;     ///< Normal, height, and how each runnel scrolls. They run along y.
    atmos::ByteMap spots;  ///< The wetness at which splashes have covered each place.
    /// A flipbook of rings. Each page has its normal, and then the next page's.
    std::array<DetailMap, 16> ripples;
    DetailMap waves;        ///< The normal of waves that travel along x.
    atmos::ByteMap mottle;  ///< Smooth noise, for outlines and patchiness.
};

}  // namespace rr::fx::weather
