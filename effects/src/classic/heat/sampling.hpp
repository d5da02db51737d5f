#pragma once

// Showing the grab. It goes in texture unit 0, and is read with texture coordinate 0.

#include <retroraster/classic/grab.hpp>

#include "classic/common/brush.hpp"

namespace rr::fx::heat {

/// The largest share of the viewport's height by which a haze moves the picture.
inline constexpr double max_displacement = 0.25;

/// The part of the view that is in the frame, or else one pixel, so that there is something to copy.
Rect copied_area(const Canvas& canvas);

void require_taken(const Grab& grab);

/// Binds the grab, and returns the texgen with which a point in the space of `to_world` shows what was behind
/// it.
gx::TexGen project_grab(const Brush& brush, const Grab& grab, const View& view, const glm::mat4& to_world);

/// The texgen that lays a copy of the pixels in `area` over them, for a draw in the screen's space.
gx::TexGen lay_on_screen(const Brush& brush, const View& view, const Rect& area, gx::MatrixSlot slot);
/// Binds the grab, and returns that texgen for it.
gx::TexGen lay_grab_on_screen(const Brush& brush, const Grab& grab, const View& view);

/// The grab's colour with the vertices' alpha.
gx::TevStage grab_stage();

/// Smooth signed offsets that tile.
gx::Texture make_shimmer();
/// grab_stage(), moved by up to `strength` heights of the view as `shimmer` says. That goes in unit 1, and is
/// read with coordinate 1.
gx::TevStage bent_grab_stage(const Brush& brush, const gx::Texture& shimmer, const View& view,
                             float strength);

}  // namespace rr::fx::heat
