#pragma once

// The kernel that veils a tile with rain too far away for drops.

#include <array>

#include <retroraster/core/isa.hpp>

#include "atmosphere/common/lens.hpp"
#include "atmosphere/fog/turbulence.hpp"
#include "atmosphere/frame/retouch.hpp"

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

using CurtainPainter = void (*)(const Curtains& curtains, atmos::LightTile& tile);

CurtainPainter curtain_painter_for(Isa isa);

}  // namespace rr::fx::weather
