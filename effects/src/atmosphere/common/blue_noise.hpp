#pragma once

#include <array>

#include "atmosphere/common/batch.hpp"

namespace rr::fx::atmos {

/// Numbers from 0 to 1 that tile the plane, each as unlike its neighbours as it can be. After Ulichney, "The
/// void-and-cluster method for dither array generation" (1993).
class BlueNoise {
public:
    static constexpr int side = 64;

    BlueNoise();

    /// The number at a place, followed by a vector's worth of those to its right.
    [[nodiscard]] const float* at(int x, int y) const { return &rows_[y & (side - 1)][x & (side - 1)]; }

private:
    std::array<std::array<float, side + widest_vector>, side> rows_{};
};

}  // namespace rr::fx::atmos
