// The generator is SplitMix64 (Steele, Lea and Flood): a counter, scrambled.

#include <retroraster/kit/random.hpp>

#include <retroraster/fail.hpp>

namespace rr {
namespace {

constexpr std::uint64_t golden_step = 0x9E3779B97F4A7C15;

constexpr std::uint64_t scramble(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
    return bits ^ (bits >> 31);
}

}  // namespace

Random::Random(std::uint32_t seed, int x, int y)
    : state_(scramble(scramble(seed + golden_step) ^ (static_cast<std::uint64_t>(x) << 32) ^
                      static_cast<std::uint32_t>(y))) {}

std::uint32_t Random::next() {
    state_ += golden_step;
    return static_cast<std::uint32_t>(scramble(state_) >> 32);
}

int Random::below(int count) {
    if (count < 1) {
        fail("cannot pick one of {} choices; the count must be at least 1", count);
    }
    return static_cast<int>((std::uint64_t{next()} * static_cast<std::uint64_t>(count)) >> 32);
}

float Random::unit() {
    return static_cast<float>(next() >> 8) * 0x1p-24F;
}

float Random::between(float low, float high) {
    return low + (high - low) * unit();
}

}  // namespace rr
