#pragma once

#include <optional>
#include <span>

#include <retroraster/atmosphere/atmosphere.hpp>
#include <retroraster/pixel_writer.hpp>

#include "atmosphere/common/blue_noise.hpp"
#include "atmosphere/common/distances.hpp"
#include "atmosphere/frame/movers.hpp"
#include "atmosphere/frame/reprojection.hpp"
#include "atmosphere/frame/retouch.hpp"
#include "atmosphere/frame/stages.hpp"

namespace rr::fx::atmos {

/// Rgba8, or with 10 bits a channel and red lowest.
using PackedPlane = PixelPlane<std::int32_t>;

inline constexpr int clear_surface = 255 - Movers::most;

/// Reprojection::parallax along each axis, for each number of a mover.
using MoverParallaxes = std::array<std::array<float, Movers::most + 1>, 3>;

struct DevelopJob {
    float exposure;
    const BlueNoise& noise;
    /// Its alpha is how much of a surface shows through the clouds, up to `clear_surface`. Above that it is
    /// the number of a mover.
    PackedPlane& picture;
    /// For a still: the sums of each channel over its earlier frames, and how many those are.
    std::array<PixelPlane<float>, 3>* sums;
    int summed;
};

struct PrintJob {
    const PackedPlane& picture;
    const Distances& distances;
    /// For antialiasing, the 10-bit picture to write, and the last frame's; null if there is none.
    PackedPlane* smoothed;
    const PackedPlane* history;
    float steadiness;  ///< From 0 to 1. It multiplies how much of the history is kept.
    Lens lens;
    Reprojection reprojection;
    const MoverParallaxes& parallaxes;
    std::span<Retouch* const> retouches;
    OutputColors colors;
    Rect viewport;
    const PixelWriter& writer;  ///< Of the viewport.
};

/// The light that gives the colours of a finished frame, with the shadows that it lacks.
struct ScreenColors {
    ImageView<const Rgba8> colors;  ///< Of the viewport.
    float exposure;
    Occluders occluders;
    glm::vec3 direct_share;
    glm::vec3 gain{1, 1, 1};
    /// From 0 to 1: how far bright and pure colours are dulled first.
    float dimness = 0;
    /// For the endless rays, which by default get no light. Their dimness is up to 2.5, which is grey.
    float sky_gain = 0;
    float sky_dimness = 0;
    /// If not empty, the part of `colors` that no weather dims. It comes back by the dimness.
    ImageView<const Rgba8> own_light{};
};

struct DarkroomKernels {
    void (*undevelop)(const ScreenColors& screen, LightTile& tile);
    void (*develop)(const DevelopJob& job, const LightTile& tile);
    /// Antialiases, retouches, dithers and writes a band. Its pixels are scratch, as wide as the planes.
    void (*print)(const PrintJob& job, const PrintBand& band);
};

DarkroomKernels darkroom_kernels(Isa isa);

}  // namespace rr::fx::atmos
