#pragma once

#include <cstdint>

namespace rr {

/// Seeded random numbers that are the same everywhere, which <random>'s distributions are not.
///
/// C++ leaves the order of a call's arguments open, so never draw twice within one argument list. A braced
/// list is evaluated from left to right, and is safe.
class Random {
public:
    explicit Random(std::uint64_t seed = 0) : state_(seed) {}
    /// A sequence of its own for each cell of a grid: a brick, a particle, a lattice point.
    Random(std::uint32_t seed, int x, int y = 0);

    /// 32 random bits.
    std::uint32_t next();
    /// From 0 to `count` - 1. Throws Error unless `count` is positive.
    int below(int count);
    /// At least 0 and under 1.
    float unit();
    /// From `low` to `high`.
    float between(float low, float high);

private:
    std::uint64_t state_;
};

}  // namespace rr
