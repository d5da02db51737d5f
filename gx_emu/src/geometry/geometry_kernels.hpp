#pragma once

#include <cstdint>
#include <span>

#include <retroraster/core/isa.hpp>

#include "batch/batch.hpp"

namespace rr::gx {

/// The least and greatest of some indices.
struct IndexRange {
    std::uint32_t low;
    std::uint32_t high;

    [[nodiscard]] std::size_t size() const { return std::size_t{high - low} + 1; }
};

struct IndexKernels {
    /// Each takes at least one index.
    IndexRange (*narrow_range)(std::span<const std::uint16_t> indices);
    IndexRange (*wide_range)(std::span<const std::uint32_t> indices);
    int lanes;  ///< How many vertices or triangles the kernels below take at once.
};
IndexKernels index_kernels_for(Isa isa);

/// Transforms, lights and projects a draw's vertices, in whole vectors.
using VertexKernel = void (*)(const Draw& draw, float* out);
VertexKernel vertex_kernel_for(Isa isa);

struct SetupKernels {
    /// Clips, culls and sets up the shapes of draw `number`, which is one of the section's.
    void (*set_up)(Batch& batch, Section& section, int number, const float* vertices, TriangleCursor& cursor);
    /// The one that setup would give a triangle with these corners.
    Plane (*depth_plane)(const ScreenCorners& corners);
};
SetupKernels setup_kernels_for(Isa isa);

}  // namespace rr::gx
