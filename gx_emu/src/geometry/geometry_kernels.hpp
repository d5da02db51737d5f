#pragma once

#include <retroraster/core/isa.hpp>

#include "batch/batch.hpp"

namespace rr::gx {

/// Transforms, lights and projects a draw's vertices from `begin`, a multiple of the widest vector, to `end`.
using VertexKernel = void (*)(const Draw& draw, int begin, int end);
VertexKernel vertex_kernel_for(Isa isa);

/// Clips, culls, sets up and bins the shapes of one chunk. Their vertices must have been transformed.
using SetupKernel = void (*)(Batch& batch, int chunk);
SetupKernel setup_kernel_for(Isa isa);

}  // namespace rr::gx
