#pragma once

#include <retroraster/core/color.hpp>
#include <retroraster/core/image.hpp>

namespace rr::bench {

/// The mean, over square blocks of pixels, of how far their mean colours are apart in the worst channel. The
/// pictures are of one size, a whole number of blocks.
double block_difference(const Image<Rgba8>& a, const Image<Rgba8>& b, int side);

}  // namespace rr::bench
