#pragma once

// The copies of the frame that the hazes, the depth of field and the motion trails share. End a frame so:
//
//     trails.draw(canvas, grab);          // It shows the last frame's copy.
//     grab.take(canvas);
//     depth_of_field.draw(canvas, grab);  // It takes the depth itself.
//     heat_haze.draw(canvas, grab);
//     screen_haze.draw(canvas, grab);

#include <retroraster/classic/canvas.hpp>

namespace rr::fx {

/// Keep one for each viewport, from frame to frame: it then allocates nothing.
class Grab {
public:
    /// Copies the colour of the canvas's viewport as it is now.
    void take(const Canvas& canvas);
    /// The same for its depth.
    void take_depth(const Canvas& canvas);
    /// Drops the copies, so that no trail crosses a cut.
    void forget();

    /// RGBA8 at half size, whose alpha is the frame's destination alpha. A handle to none before take().
    [[nodiscard]] const gx::Texture& color() const { return color_; }
    /// Z16 at full size, read as IA8 with the high byte as intensity. A handle to none before take_depth().
    [[nodiscard]] const gx::Texture& depth() const { return depth_; }
    /// The pixels that take() copied.
    [[nodiscard]] const Rect& area() const { return area_; }

private:
    gx::Texture color_;
    gx::Texture depth_;
    Rect area_;
};

}  // namespace rr::fx
