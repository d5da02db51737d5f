#pragma once

// Makes a cloud for every pixel from this frame's traces and the last frame's picture.

#include "atmosphere/frame/reprojection.hpp"
#include "atmosphere/frame/tracing.hpp"

namespace rr::fx::atmos {

/// The clouds of a frame. Where a limit is closed, the planes hold any finite number.
struct VeilPicture {
    VeilPlanes veils;
    PixelPlane<float> nearness;  ///< 1 over the cloud's depth along the view.
    const PixelPlane<float>* limits = nullptr;
};

/// What is wanted beside light and opacity. Each includes those before it.
enum class VeilDetail : std::uint8_t { none, nearness, scattering };

struct ReconstructionJob {
    const Traces& traces;
    Size cell;
    const TraceWeights& weights;
    const VeilPicture* history;  ///< Null after a cut.
    Reprojection reprojection;
    /// Pixels by which the eye's travel would shift a cloud a metre away.
    float stir;
    VeilDetail detail;
    VeilPicture& picture;
};

/// Fills the tile at `corner`.
using ReconstructionKernel = void (*)(const ReconstructionJob& job, Point corner);
ReconstructionKernel reconstruction_kernel(Isa isa);

}  // namespace rr::fx::atmos
