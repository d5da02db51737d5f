#pragma once

#include <retroraster/core/color.hpp>
#include <retroraster/core/image.hpp>

namespace rr::fx {

/// The layer of volumetric cloud. Every field but `scale` can change smoothly from frame to frame.
struct CloudLayer {
    float cover = 0.4F;      ///< From 0, none, to 1, overcast.
    float bottom = 1200;     ///< Metres above sea level.
    float thickness = 2400;  ///< Metres from there to the highest tops.
    /// Blends the height tables: 0 is a low sheet, a half is cumulus, and 1 is towering.
    float kind = 0.5F;
    float density = 1;  ///< Multiplies the extinction, from 0 to 10.
    /// How deeply each noise erodes, and how far the finer is swirled; from 0 to 2.
    float billows = 1;
    float detail = 1;
    float curl = 1;
    float gloom = 0;  ///< From 0 to 1: rain-laden cloud absorbs light.
    /// The size of the billows, from 0.25 to 2. Smaller ones keep a thin or near layer crisp. Choose it once:
    /// changing it slides them about.
    float scale = 1;

    bool operator==(const CloudLayer&) const = default;
};

/// Pictures that shape the clouds. An empty one stands for the built-in.
struct CloudMaps {
    /// From above, and tiling. Red is coverage and green is density.
    ImageView<const Rgba8> map{};
    float map_side = 16000;  ///< Metres across `map`.
    /// Red is how much cloud there is, by coverage from left to right and by height from bottom to top.
    ImageView<const Rgba8> height_table{};
};

}  // namespace rr::fx
