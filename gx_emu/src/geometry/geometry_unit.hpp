#pragma once

#include "geometry/geometry_kernels.hpp"

namespace rr::gx {

/// One thread's way from queued draws to binned triangles. A draw is set up straight after its vertices are
/// transformed, so they never leave the core's cache.
class GeometryUnit {
public:
    explicit GeometryUnit(Isa isa) : transform_(vertex_kernel_for(isa)), setup_(setup_kernels_for(isa)) {}

    /// Transforms, sets up and bins the section's draws.
    void run(Batch& batch, Section& section) {
        section.last_depth_shape = -1;
        for (int number = section.first_draw; number < section.end_draw; ++number) {
            transform(batch.draws[number]);
            setup_.set_up(batch, section, number, scratch_);
        }
        setup_.bin(batch, section, scratch_);
    }

    /// The same in two steps, for a batch of one draw. It can be set up in any number of ways in turn.
    void transform(const Draw& draw) { transform_(draw, scratch_.vertices.get()); }
    void set_up_alone(Batch& batch) {
        Section section{.end_draw = 1};
        setup_.set_up(batch, section, 0, scratch_);
        setup_.bin(batch, section, scratch_);
    }

    /// Call it when the batch's triangles are reset.
    void reset() { scratch_.cursor.reset(); }

private:
    VertexKernel transform_;
    SetupKernels setup_;
    SetupScratch scratch_;
};

}  // namespace rr::gx
