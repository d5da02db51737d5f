#pragma once

#include <retroraster/core/color.hpp>
#include <retroraster/core/image.hpp>

namespace rr::gx {

/// Makes each texel of `half` the mean of 2x2 in `image`.
///
/// If `alpha_is_opacity`, colours count by their alpha, and a wholly transparent texel takes the colour of
/// what shows around it, since filtering will blend the two.
void halve_image(ImageView<const Rgba8> image, bool alpha_is_opacity, ImageView<Rgba8> half);

}  // namespace rr::gx
