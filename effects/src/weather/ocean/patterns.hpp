#pragma once

#include "weather/ocean/wave_kernels.hpp"

namespace rr::fx::weather::ocean {

/// The maps that never change.
struct Patterns {
    Patterns(std::uint32_t seed, const WaveKernels& kernels);

    WaveMap noise{6, 4};     ///< Four of Perlin's, about eight features across.
    WaveMap lace{7, 1};      ///< How much foam it takes to cover each place, evenly spread from 0 to 255.
    WaveMap caustics{7, 1};  ///< The net of light on the bed.
};

}  // namespace rr::fx::weather::ocean
