#pragma once

// Pictures of what an EFB holds besides colour. Each sets every pixel of `out`, which has the EFB's size.

#include <retroraster/gx/context.hpp>

namespace gallery {

/// The square root of alpha, as grey, since the marks of most effects are faint.
void paint_alpha(rr::gx::Context& context, rr::ImageView<rr::Rgba8> out);
/// Nearer is brighter, and 12 metres is mid grey. The depths are those of a perspective between these two.
void paint_depth(rr::gx::Context& context, float near_depth, float far_depth, rr::ImageView<rr::Rgba8> out);
/// After an Inspection of overdraw: black, then blue for 1 layer, green for 4, yellow for 6, red for 9, and
/// white from 31.
void paint_overdraw(rr::gx::Context& context, rr::ImageView<rr::Rgba8> out);

}  // namespace gallery
