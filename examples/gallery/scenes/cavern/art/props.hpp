#pragma once

#include <retroraster/kit/mesh.hpp>

namespace gallery::cavern {

// Each stands on the origin.

/// One unit tall.
rr::Mesh model_jar(bool glazed);
/// Painted as it shines, to be drawn unlit.
rr::Mesh model_crystal();

}  // namespace gallery::cavern
