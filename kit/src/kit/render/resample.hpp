#pragma once

#include <retroraster/core/color.hpp>
#include <retroraster/core/image.hpp>

namespace rr {

/// `source` at another size. Each new texel is the mean of the area that it covers, so enlarging by a whole
/// factor repeats texels. If `alpha_counts`, colours count as far as they are opaque; if not, alpha is 255.
Image<Rgba8> resampled(ImageView<const Rgba8> source, Size size, bool alpha_counts);

}  // namespace rr
