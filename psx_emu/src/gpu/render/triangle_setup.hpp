#pragma once

#include <retroraster/core/isa.hpp>

#include "gpu/render/batch.hpp"

namespace rr::psx {

/// Works out the edges and planes of the batch's triangles from `begin`, which starts a group, up to `end`.
using TriangleSetup = void (*)(Batch& batch, int begin, int end);

TriangleSetup triangle_setup_for(Isa isa);
TriangleSetup fine_setup_for(Isa isa);

}  // namespace rr::psx
