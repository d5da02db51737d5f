#pragma once

// Traces one ray in each cell of a pattern through the clouds, the air in front of them and the cirrus.

#include "atmosphere/common/blue_noise.hpp"
#include "atmosphere/common/distances.hpp"
#include "atmosphere/common/lens.hpp"
#include "atmosphere/frame/trace_pattern.hpp"

namespace rr::fx::atmos {

class ClearSky;
class Cloudscape;

/// Rays whose limits are within this ratio of each other see the same cloud.
inline constexpr float like_limits = 1.12F;

/// Veils after the far air in front, as pairs of 16 bits: red and green, blue and opacity, and scattering.
/// The light is exposed and squeezed; see packed_veil-inl.hpp.
using VeilPlanes = std::array<PixelPlane<std::int32_t>, 3>;
inline constexpr int opacity_plane = 1;
inline constexpr int scattering_plane = 2;
/// What 1 is stored as. It leaves room for differences and for a filter's overshoot.
inline constexpr float pair_unit = 16384;

/// A value to a cell. All are 0 where no ray was traced.
struct Traces {
    VeilPlanes veils;
    PixelPlane<float> nearness;  ///< The opacity over the cloud's depth along the view.
    PixelPlane<float> limits;
    /// The mean steps of the rays in each batch, which is 16x16 cells.
    PixelPlane<float> steps;
};

struct TraceCounts {
    std::size_t rays = 0;
    std::size_t steps = 0;

    void operator+=(const TraceCounts& other) {
        rays += other.rays;
        steps += other.steps;
    }
};

/// What the rays of a frame pass through.
struct VeilSources {
    const Cloudscape* clouds;  ///< Each is null if it has nothing to show.
    const ClearSky* cirrus;
    const Columns& columns;
    const AirVolume& air;
    const AirCell* sky;
    const BlueNoise& noise;
    float exposure;
};

struct TraceJob {
    static constexpr int batch_side = 16;

    VeilSources sources;
    /// The pixels that the pattern counts in, which are `scale` of the frame's across.
    int scale;
    Lens lens;
    const PixelPlane<float>& limits;
    /// Of the frame's own tiles.
    const Image<LimitRange>& tiles;
    TracePattern pattern;
    glm::vec2 nudge;  ///< Pixels by which every ray is moved.
    Traces& traces;
};

/// Traces the batch whose top left cell is `corner`.
using TraceKernel = TraceCounts (*)(const TraceJob& job, Point corner);
TraceKernel trace_kernel(Isa isa);

/// Fills a tile of `half` with the nearest and the farthest open limits of each 2x2 pixels, as a
/// checkerboard.
using HalvingKernel = void (*)(const PixelPlane<float>& limits, Point corner, PixelPlane<float>& half);
HalvingKernel halving_kernel(Isa isa);

/// Whether a ray of any tile that touches `area` can meet a cloud.
inline bool any_open(const Image<LimitRange>& tiles, const Rect& area) {
    const Size end = tiles_over({area.right, area.bottom});
    for (int y = area.top / LightTile::height; y < std::min(end.height, tiles.height()); ++y) {
        for (int x = area.left / LightTile::width; x < std::min(end.width, tiles.width()); ++x) {
            if (tiles(x, y).open) {
                return true;
            }
        }
    }
    return false;
}

}  // namespace rr::fx::atmos
