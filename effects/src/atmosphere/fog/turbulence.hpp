#pragma once

#include <array>
#include <cstdint>

#include "atmosphere/common/grids.hpp"

namespace rr::fx::atmos {

/// Eddies of air: a tiling field of velocities that neither gathers nor spreads what it carries. The largest
/// eddies are half a tile across, and the smallest about four cells.
struct Turbulence {
    static constexpr int side_bits = 5;
    static constexpr int side = 1 << side_bits;
    /// A component is `(byte - middle) / spread`, so that its mean is 0 and its standard deviation 1.
    static constexpr float middle = 127.5F;
    static constexpr float spread = 40;

    explicit Turbulence(std::uint32_t seed);

    std::array<ByteVolume, 3> components;
};

}  // namespace rr::fx::atmos
