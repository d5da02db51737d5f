#pragma once

#include <retroraster/core/geometry.hpp>

#include "assets/files.hpp"

namespace rr::assets {

/// The size that decode_image() would give, at little cost. Throws Error if the header is wrong.
Size image_size(Bytes bytes);

}  // namespace rr::assets
