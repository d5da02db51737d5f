#pragma once

// Lays lit fragments over a tile, in order.

#include <retroraster/core/color.hpp>
#include <retroraster/core/image.hpp>
#include <retroraster/core/isa.hpp>

#include "atmosphere/common/columns.hpp"
#include "atmosphere/geometry/surface_tile.hpp"

namespace rr::fx::atmos {

/// The fog and air of the view that is being drawn.
struct Haze {
    const Columns& columns;
    const AirVolume& froxels;
    const AirVolume& far_air;
};

struct BlendSettings {
    enum class Onto : std::uint8_t {
        light,    ///< The tile has its fog and clouds.
        picture,  ///< It holds a screen's levels, from 0 to 255, and so the light is developed first.
        sprites,  ///< The same, but the light is such colours already, from 0 to 1.
    };

    Onto onto = Onto::light;
    const Haze* haze = nullptr;
    float exposure = 1;
};

struct BlendKernels {
    void (*blend)(const BlendSettings& settings, const SurfaceTile& fragments, const Colors& light,
                  LightTile& tile);
    /// `pixels` is the part of a tile that lies in the picture, from `offset` on.
    void (*load_levels)(ImageView<const Rgba8> pixels, Point offset, Colors& levels);
    void (*store_levels)(const Colors& levels, Point offset, ImageView<Rgba8> pixels);
};

BlendKernels blend_kernels_for(Isa isa);

}  // namespace rr::fx::atmos
