#pragma once

#include <retroraster/core/isa.hpp>
#include <retroraster/core/pixel_buffer.hpp>
#include <retroraster/psx/display.hpp>
#include <retroraster/psx/vram.hpp>

namespace rr::psx {

/// The words of VRAM that a display shows. They may wrap round its edges.
Rect shown_area(const Display& display);

/// Writes the picture to `target`. Throws Error if it does not fit.
void scan_out(ImageView<const Pixel> vram, const Display& display, const PixelBuffer& target, Isa isa);
/// The same for all of a separate target, whose rows are padded to whole tiles.
void scan_out(ImageView<const Pixel> surface, const PixelBuffer& target, Isa isa);

}  // namespace rr::psx
