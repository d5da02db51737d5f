#pragma once

// From the values of a depth buffer to distances along the view.

#include <cstdint>
#include <span>

#include <retroraster/core/isa.hpp>

namespace rr {

/// Both consoles have 24 bits of depth, and this where nothing was drawn.
inline constexpr std::uint32_t empty_depth = 0xFFFFFF;

/// A value that is `n` steps nearer than empty_depth stands for `(top + top_step * n) / (bottom +
/// bottom_step * n)`.
/// Counting from the far end keeps a perspective's precision, since nothing cancels.
struct DistanceCurve {
    float top = 0;
    float top_step = 0;
    float bottom = 0;
    float bottom_step = 0;
};

/// Writes a distance for each value, and infinity for empty_depth.
using DistanceKernel = void (*)(const DistanceCurve& curve, std::span<const std::uint32_t> stored,
                                float* distances);

DistanceKernel distance_kernel_for(Isa isa);

}  // namespace rr
