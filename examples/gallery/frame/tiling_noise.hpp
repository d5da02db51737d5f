#pragma once

#include <cstdint>

#include <glm/vec2.hpp>

#include <retroraster/kit/noise.hpp>

namespace gallery {

/// Noise from -1 to 1 that repeats as `at` goes from 0 to 1, with so many `cells` in between.
inline float tiling_noise(std::uint32_t seed, glm::vec2 at, rr::Size cells, int octaves = 2) {
    return rr::Noise{seed, cells}.tiled(at.x, at.y, octaves);
}

/// The same for scattered sites.
inline rr::Noise::Cell tiling_cell(std::uint32_t seed, glm::vec2 at, rr::Size cells) {
    return rr::Noise{seed, cells}.cell(at.x * static_cast<float>(cells.width),
                                       at.y * static_cast<float>(cells.height));
}

}  // namespace gallery
