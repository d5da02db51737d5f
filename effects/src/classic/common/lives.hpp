#pragma once

#include <cmath>
#include <cstdint>

#include <retroraster/kit/random.hpp>

#include "common/cycles.hpp"

namespace rr::fx {

/// One of the lives of something that is born again whenever it dies.
struct Life {
    float age;      ///< From 0 to under 1.
    int number;     ///< It counts the lives, and starts again after very many.
    Random random;  ///< The same throughout this life, and another in the next.
};

/// Of the thing `index`, once it has had `lives` lifetimes.
inline Life life_after(double lives, std::uint32_t seed, int index) {
    const auto number = static_cast<int>(std::fmod(std::floor(lives), 1 << 24));
    return {phase_of(lives, 1), number, Random(seed, index, number)};
}

/// Of one of `count` things that are born at evenly spread times.
inline Life life_at(double time, double lifetime, std::uint32_t seed, int index, int count) {
    return life_after(time / lifetime + static_cast<double>(index) / count, seed, index);
}

}  // namespace rr::fx
