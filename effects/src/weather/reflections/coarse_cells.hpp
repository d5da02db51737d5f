#pragma once

// The reflections that are found for cells of 4x4 pixels: blurred ones from the screen, and those of rays.

#include <vector>

#include "atmosphere/common/blue_noise.hpp"
#include "atmosphere/common/lens.hpp"
#include "weather/reflections/screen.hpp"

namespace rr::fx::weather {

inline constexpr int cell_side = 4;
/// The pixel that stands for a cell, counted from its corner both ways.
inline constexpr int cell_middle = 2;

using CellPlane = atmos::PixelPlane<float>;

/// Sums of samples: their light, how many of them found something, and how many there were.
using CellLayer = std::array<CellPlane, 5>;
inline constexpr std::size_t found_plane = 3;
inline constexpr std::size_t count_plane = 4;

struct CellLayers {
    CellLayer screen;
    CellLayer rays;
    CellPlane depth;  ///< 0 where nothing is glossy.
};

/// A surface once it is wet, which only the shading of a tile finds out.
struct alignas(16) CellFinish {
    glm::vec3 normal{0, 0, 0};  ///< As long as the surface is deep.
    float roughness = 1;
};

/// The ray of each cell in this frame.
struct CellRays {
    std::array<CellPlane, 3> origin;  ///< From the eye.
    std::array<CellPlane, 3> direction;
    CellPlane roughness;
    /// It goes to the ray tracer if the frame's allowance is above this; endless if the screen has served.
    CellPlane turn;
};

struct CellJob {
    Screen screen;
    bool on_screen = true;  ///< Whether to trace there.
    atmos::Lens lens;       ///< Of this frame's pixels.
    Size cells;
    const CellFinish* finishes;
    Projector finished;         ///< The view that those are of.
    const CellLayers* history;  ///< May be null.
    Projector remembered;
    bool still = false;     ///< Then nothing is forgotten.
    int resting_rows = -1;  ///< 0 if the even rows take no sample, 1 if the odd.
    float brightest = 1;
    const atmos::BlueNoise& noise;
    glm::vec3 noise_shift;

    CellRays& rays;
    CellLayers& samples;
    CellLayers& sums;
};

}  // namespace rr::fx::weather
