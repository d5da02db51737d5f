#include <retroraster/classic/grab.hpp>

#include "classic/heat/sampling.hpp"

namespace rr::fx {

void Grab::take(const Canvas& canvas) {
    const Rect area = heat::copied_area(canvas);
    canvas.renderer.context().copy_to_texture(color_, {.source = area, .half_scale = true});
    area_ = area;
}

void Grab::take_depth(const Canvas& canvas) {
    // Halving averages the two bytes apart, which is no depth at all wherever the high one changes. Dolphin's
    // software renderer also picks the wrong bytes at half scale.
    canvas.renderer.context().copy_to_texture(
        depth_, {.source = heat::copied_area(canvas), .format = gx::CopyFormat::z16});
}

void Grab::forget() {
    *this = {};
}

}  // namespace rr::fx
