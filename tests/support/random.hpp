#pragma once

#include <cstdint>
#include <random>

namespace rr::test {

/// Seeded numbers that are the same with every standard library, which its distributions are not.
class Random {
public:
    explicit Random(std::uint32_t seed) : engine_(seed) {}

    /// Any value of `T`, of up to 32 bits.
    template <typename T = std::uint32_t>
    T bits() {
        return static_cast<T>(engine_());
    }
    /// Both ends included.
    int between(int least, int most) {
        return least + static_cast<int>(bits() % static_cast<std::uint32_t>(most - least + 1));
    }
    bool one_in(int count) { return between(1, count) == 1; }

private:
    std::mt19937 engine_;
};

}  // namespace rr::test
