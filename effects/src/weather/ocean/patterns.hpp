#pragma once

#include "weather/ocean/wave_kernels.hpp"

namespace rr::fx::weather::ocean {

/// The maps that never change.
struct Patterns {
    Patterns(std::uint32_t seed, const WaveKernels& kernels);

    WaveMap noise{6};  ///< Four of Perlin's, about eight features across.
    /// How little foam it takes to cover each place, evenly spread from 0 to 255; and the net of light on the
    /// bed.
    WaveMap lace{7};
};

}  // namespace rr::fx::weather::ocean
