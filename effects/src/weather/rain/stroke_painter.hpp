#pragma once

// The kernel that puts drops, splashes and spray into pixels.

#include <retroraster/core/isa.hpp>

#include "atmosphere/common/pixel_plane.hpp"
#include "atmosphere/frame/retouch.hpp"
#include "weather/rain/strokes.hpp"

namespace rr::fx::weather {

/// `limits` are as in atmos::Distances.
using StrokePainter = void (*)(const StrokeList& strokes, const atmos::PixelPlane<float>& limits,
                               const atmos::PrintBand& band);

StrokePainter stroke_painter_for(Isa isa);

}  // namespace rr::fx::weather
