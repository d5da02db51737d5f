#pragma once

// The EFB as it is, with no filter or conversion.

#include <cstdint>

#include <retroraster/core/color.hpp>
#include <retroraster/core/image.hpp>

#include "pixel/efb.hpp"

namespace rr::gx {

/// These throw Error if `pixel` is outside the EFB.
Rgba8 peek_color(const Efb& efb, Point pixel);
std::uint32_t peek_depth(const Efb& efb, Point pixel);

/// Colour with alpha, and 24-bit depth. Beyond the EFB, its edge repeats. They throw Error unless each side
/// of `area` is from 1 to max_texture_side.
Image<Rgba8> color_plane(const Efb& efb, const Rect& area);
Image<std::uint32_t> depth_plane(const Efb& efb, const Rect& area);

}  // namespace rr::gx
