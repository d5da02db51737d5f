#pragma once

#include <retroraster/core/color.hpp>
#include <retroraster/core/image.hpp>

namespace rr::test {

/// Around the pixels that differ from the one at the top left.
inline Rect silhouette(ImageView<const Rgba8> frame) {
    Rect around;
    for (int y = 0; y < frame.height(); ++y) {
        for (int x = 0; x < frame.width(); ++x) {
            around = frame(x, y) != frame(0, 0) ? bounding(around, Rect::at({x, y}, {1, 1})) : around;
        }
    }
    return around;
}

}  // namespace rr::test
