#pragma once

#include <cmath>
#include <cstdint>

#include <retroraster/kit/random.hpp>

#include "common/cycles.hpp"

namespace rr::fx {

struct Life {
    float age;      ///< From 0 to under 1.
    Random random;  ///< The same throughout this life, and another in the next.
};

/// Of one of `count` things that are born again as they die, at evenly spread times.
inline Life life_at(double time, double lifetime, std::uint32_t seed, int index, int count) {
    const double lives = time / lifetime + static_cast<double>(index) / count;
    return {phase_of(lives, 1), Random(seed, index, static_cast<int>(std::fmod(std::floor(lives), 1e9)))};
}

}  // namespace rr::fx
