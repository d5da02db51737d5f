#pragma once

#include <retroraster/kit/texture.hpp>

namespace gallery::cavern {

// These tile, and the stone is pale and nearly grey, for vertex colours to tint.

rr::Texture paint_strata();
rr::Texture paint_flagstones();
rr::Texture paint_masonry();
rr::Texture paint_lavafall();

inline constexpr int flame_frames = 16;
/// The frames of a loop, side by side.
rr::Texture paint_flames();

}  // namespace gallery::cavern
