#pragma once

#include <array>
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

/// A shape's left and top, and the complements of its right and bottom, so that a minimum joins two.
using Extent = std::array<std::int16_t, 4>;
inline constexpr Extent nowhere{0x7000, 0x7000, 0x7000, 0x7000};

/// A thread's working memory.
struct SetupScratch {
    static constexpr std::size_t most_vertex_floats = vertex_at::coordinates + 4 * max_texgens;

    UnsetArray<float> vertices =
        make_unset_array<float>(Draw::most_vertices * most_vertex_floats);  ///< Transformed.
    TriangleCursor cursor;
    /// Of a section's shapes, by their numbers, which wrap. Each must start as `nowhere`.
    std::array<Extent, Draw::most_shapes> extents;
};

struct SetupKernels {
    /// Clips, culls and sets up the shapes of draw `number`, which is one of the section's. Its vertices must
    /// be in the scratch.
    void (*set_up)(Batch& batch, Section& section, int number, SetupScratch& scratch);
    /// Once all of the section's draws are set up.
    void (*bin)(Batch& batch, Section& section, SetupScratch& scratch);
    /// The one that setup would give a triangle with these corners.
    Plane (*depth_plane)(const ScreenCorners& corners);
};
SetupKernels setup_kernels_for(Isa isa);

}  // namespace rr::gx
