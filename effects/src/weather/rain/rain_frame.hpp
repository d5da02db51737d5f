#pragma once

#include <span>

#include <retroraster/weather/rainfall.hpp>

#include "atmosphere/common/columns.hpp"
#include "atmosphere/common/light.hpp"
#include "atmosphere/common/moment.hpp"
#include "atmosphere/common/pixel_plane.hpp"
#include "atmosphere/fog/turbulence.hpp"
#include "atmosphere/geometry/surface_lamps.hpp"

namespace rr::fx::weather {

/// How the rain falls round the viewer.
struct Fall {
    float amount = 0;                 ///< From 0 to 1.
    glm::vec3 velocity{0, 0, 0};      ///< The drops' mean, in metres a second.
    float eddies = 0;                 ///< The standard deviation of their sideways speed.
    glm::vec3 shadow_axis{0, -1, 0};  ///< The way that the rain shadow is cast, of length 1.
};

/// What lights the drops. Colours are the radiance of a white matte surface that faces the light.
struct RainLight {
    glm::vec3 sky{0, 0, 0};     ///< From all round.
    glm::vec3 zenith{0, 0, 0};  ///< From straight above: the brighter part of the sky, and lightning.
    glm::vec3 key{0, 0, 0};
    glm::vec3 to_key{0, 1, 0};
    atmos::Occluders occluders{};
    std::span<const atmos::ShadowedLamp> lamps{};
    float exposure = 1;
};

/// All that drops and splashes know of a frame.
struct RainFrame {
    const atmos::Moment& moment;
    const Rainfall& rainfall;
    Fall fall;
    RainLight light;
    const atmos::PixelPlane<float>& limits;  ///< As in atmos::Distances.
    const atmos::Occluder* shelter;          ///< May be null.
    const atmos::Turbulence& turbulence;
    const atmos::Columns& columns;
    const atmos::AirVolume& fog;
};

}  // namespace rr::fx::weather
