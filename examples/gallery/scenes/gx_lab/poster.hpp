#pragma once

// The paper, the portholes in it, and the print.

#include "scenes/gx_lab/exhibits.hpp"
#include "scenes/gx_lab/studio/lettering.hpp"

namespace gallery::lab {

/// How the poster lies in the frame.
class Framing {
public:
    /// At a `zoom` of 1 all of it fits. `focus` is the point of it that is in the middle.
    Framing(rr::Size frame, vec2 focus, float zoom);

    [[nodiscard]] vec2 to_pixels(vec2 point) const { return origin_ + point * scale_; }
    [[nodiscard]] float scale() const { return scale_; }
    /// Pixels to a dot of the font: a whole number at any frame size, where the poster is not zoomed.
    [[nodiscard]] float dot() const { return dot_; }
    /// Its scissor is empty if it is out of view.
    [[nodiscard]] Porthole porthole(const Exhibit& exhibit) const;

private:
    rr::Size frame_;
    float scale_;
    float dot_;
    vec2 origin_;
};

/// Leaves the paper at the near plane, and the water in each porthole at the far plane.
void draw_paper(gx::Context& gpu, const Moment& moment, const Framing& framing);
/// The rims, rules and words, over the specimens.
void draw_print(gx::Context& gpu, const Moment& moment, const Framing& framing, const Lettering& lettering);

}  // namespace gallery::lab
