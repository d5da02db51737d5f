#pragma once

// The kernels that put rain into pixels.

#include <retroraster/core/isa.hpp>

#include "atmosphere/common/lens.hpp"
#include "atmosphere/common/pixel_plane.hpp"
#include "atmosphere/fog/turbulence.hpp"
#include "atmosphere/frame/retouch.hpp"
#include "weather/rain/strokes.hpp"

namespace rr::fx::weather {

/// The rain between two distances from the eye, as a veil whose folds come from the turbulence.
struct Curtain {
    float start = 0;  ///< Metres.
    float end = 1;
    float depth = 0;            ///< Its mean optical depth.
    glm::vec3 origin{0, 0, 0};  ///< The eye's cell.
    glm::vec3 cells{0, 0, 0};   ///< From there to the veil, along each axis.
};

struct Curtains {
    const atmos::Turbulence* turbulence = nullptr;
    atmos::Lens lens{};
    std::array<Curtain, 2> veils{};  ///< The nearer is first.
    glm::vec3 slant{0, 0, 0};        ///< Metres that the rain moves sideways in a metre's fall.
    float headroom = 0;              ///< Metres from the eye up to where the rain begins.
    glm::vec3 radiance{0, 0, 0};
};

struct RainPainter {
    /// `limits` are as in atmos::Distances.
    void (*strokes)(const StrokeList& strokes, const atmos::PixelPlane<float>& limits,
                    const atmos::PrintBand& band);
    void (*curtains)(const Curtains& curtains, atmos::LightTile& tile);
};

RainPainter rain_painter_for(Isa isa);

}  // namespace rr::fx::weather
