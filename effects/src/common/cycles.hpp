#pragma once

#include <cmath>

#include <retroraster/kit/math.hpp>

namespace rr::fx {

/// How far `time` is through a cycle of `period` seconds, from 0 to under 1. It stays exact after years.
inline float phase_of(double time, double period) {
    const double cycles = time / period;
    return math::fract(static_cast<float>(cycles - std::floor(cycles)));
}

}  // namespace rr::fx
