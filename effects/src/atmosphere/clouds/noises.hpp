#pragma once

// The built-in noises. They are made of squared distances to scattered sites (Worley's noise), which give
// round caps that meet in sharp creases, and of gradient noise (Perlin's), which makes the caps uneven.

#include <cstdint>
#include <vector>

#include "atmosphere/clouds/kernels.hpp"

namespace rr::fx::atmos {

inline constexpr int built_in_map_bits = 9;

/// Each is how deeply to erode.
ByteVolume make_billow_noise(const Workers& workers, std::uint32_t seed);
ByteVolume make_detail_noise(const Workers& workers, std::uint32_t seed);

/// Heaps, as of rising air seen from above; from 0 to 255, row after row. The two are independent, and have
/// the same spread about the same mean.
std::vector<std::uint8_t> make_small_heaps(const Workers& workers, std::uint32_t seed);
std::vector<std::uint8_t> make_broad_heaps(const Workers& workers, std::uint32_t seed);
inline constexpr float mean_heap = 0.52F;

}  // namespace rr::fx::atmos
