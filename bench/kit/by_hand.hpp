#pragma once

// The peers: a workload drawn straight through a console's API, by code that knows what it will be given.
// They convert meshes and textures beforehand, cull by bounds, and neither clip nor subdivide.

#include <functional>

#include <retroraster/core/executor.hpp>
#include <retroraster/core/pixel_buffer.hpp>

#include "kit/workloads.hpp"

namespace rr::bench::kit {

using DrawFrame = std::function<void(const PixelBuffer&)>;

/// The workload must outlive the result.
DrawFrame psx_by_hand(const Workload& workload, Size size, const Execution& execution);
DrawFrame gx_by_hand(const Workload& workload, Size size, const Execution& execution);

}  // namespace rr::bench::kit
