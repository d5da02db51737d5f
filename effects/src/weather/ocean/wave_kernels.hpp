#pragma once

// The kernels that make the waves' maps.

#include <retroraster/core/isa.hpp>

#include "weather/ocean/wave_layer.hpp"

namespace rr::fx::weather::ocean {

struct WaveKernels {
    /// Sets the waves as they are at `loop_phase`, from 0 to 1.
    void (*stir)(const SeaState& sea, float loop_phase, Waves& waves);
    void (*sum_sharp_waves)(const Waves& waves, Field& height);
    /// Keeps the share `kept` of the foam, and adds more where the squeeze times `scale` is past breaking.
    void (*break_crests)(const SeaState& sea, float scale, float kept, Relief& relief);
    /// Writes the layer's offsets, and the channels of its slopes. Its height has been wrapped.
    void (*describe)(WaveLayer& layer, Channels& channels);
    /// It uses up as many of the channels as the map has.
    void (*pack)(Channels& channels, WaveMap& map);
};

WaveKernels wave_kernels_for(Isa isa);

}  // namespace rr::fx::weather::ocean
