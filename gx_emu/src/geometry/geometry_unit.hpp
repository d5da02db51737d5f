#pragma once

#include <algorithm>
#include <bit>

#include <retroraster/prefetch.hpp>

#include "geometry/geometry_kernels.hpp"

namespace rr::gx {

/// One thread's way from queued draws to binned triangles. A draw is set up straight after its vertices are
/// transformed, so they never leave the core's cache.
class GeometryUnit {
public:
    explicit GeometryUnit(Isa isa, int thread = 0)
        : transform_(vertex_kernel_for(isa)), setup_(setup_kernels_for(isa)) {
        scratch_.cursor.thread = thread;
    }

    /// Transforms, sets up and bins the section's draws.
    void run(Batch& batch, Section& section) {
        section.last_depth_shape = -1;
        scratch_.extents.fill(nowhere);
        for (int number = section.first_draw; number < section.end_draw; ++number) {
            if (number + 1 < section.end_draw) {
                prefetch_inputs(batch.draws[number + 1]);
            }
            transform(batch.draws[number]);
            setup_.set_up(batch, section, number, scratch_);
        }
        setup_.bin(batch, section, scratch_);
    }

    /// The same in two steps, for a batch of one draw. It can be set up in any number of ways in turn, and
    /// its shapes that are in no bin have a count of 0.
    void transform(const Draw& draw) { transform_(draw, scratch_.vertices.get()); }
    void set_up_alone(Batch& batch) {
        Section section{.end_draw = 1};
        scratch_.extents.fill(nowhere);
        std::fill_n(batch.shapes.get(), batch.draws[0].shape_count, Shape{});
        setup_.set_up(batch, section, 0, scratch_);
        setup_.bin(batch, section, scratch_);
    }

    /// Call it when the batch's triangles are reset.
    void reset() { scratch_.cursor.reset(); }

private:
    /// The start of what the caller wrote for it, perhaps on another core. Its vertices follow its input.
    static void prefetch_inputs(const Draw& draw) {
        const auto fetch = [](const void* first, std::size_t lines) {
            for (std::size_t line = 0; line < lines; ++line) {
                prefetch_to_read(
                    std::bit_cast<const void*>(std::bit_cast<std::uintptr_t>(first) + line * cache_line));
            }
        };
        fetch(draw.input, 10);
        fetch(draw.state.transform, 3);
        fetch(draw.state.view, 3);
    }

    VertexKernel transform_;
    SetupKernels setup_;
    SetupScratch scratch_;
};

}  // namespace rr::gx
