#pragma once

// Frames made from a seed, which need no outside data.

#include <cstdint>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include <retroraster/kit/random.hpp>
#include <retroraster/psx/gpu.hpp>

namespace rr::bench {

/// Sends one frame through the typed calls.
using Frame = std::function<void(psx::Gpu&)>;

struct Workload {
    std::string_view name;
    Frame (*make)(Random& random);
};

/// Each frame is for a GPU that holds starting_vram(), and may be drawn again and again.
std::span<const Workload> workloads();

/// Like a 3D game's: mostly textured, one in ten blended.
psx::Quad scene_quad(Random& random, Size screen, int mean_side);

/// Noise, which serves as the textures and palettes. One texel in 16 is transparent.
Image<psx::Pixel> starting_vram(std::uint32_t seed);

/// Puts `gpu` at power-on, but holding `vram`.
void start(psx::Gpu& gpu, const Image<psx::Pixel>& vram);

}  // namespace rr::bench
