#pragma once

#include <retroraster/unset_array.hpp>

#include "geometry/geometry_kernels.hpp"

namespace rr::gx {

/// One thread's way from queued draws to binned triangles. A draw is set up straight after its vertices are
/// transformed, so they never leave the core's cache.
class GeometryUnit {
public:
    explicit GeometryUnit(Isa isa);

    /// Transforms, sets up and bins the section's draws.
    void run(Batch& batch, Section& section);

    /// The same in two steps, for a batch of one draw. It can be set up in any number of ways in turn.
    void transform(const Draw& draw) { transform_(draw, vertices_.get()); }
    void set_up_alone(Batch& batch);

    /// Call it when the batch's triangles are reset.
    void reset() { cursor_.reset(); }

private:
    VertexKernel transform_;
    SetupKernels setup_;
    UnsetArray<float> vertices_;
    TriangleCursor cursor_;
};

}  // namespace rr::gx
