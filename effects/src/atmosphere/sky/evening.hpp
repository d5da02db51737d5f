#pragma once

// The light of the hour, and how its look departs from physics.

#include "atmosphere/sky/air_tables.hpp"

namespace rr::fx::atmos {

/// The radiance that lights a moonless night.
inline constexpr glm::vec3 night_airglow{2.6e-4F, 4e-4F, 7.5e-4F};

/// The two lights, and how far night has fallen.
struct Evening {
    std::array<Luminary, 2> lights;
    float night = 0;
    bool moon_is_key = false;
};

Evening evening_of(const Heavens& heavens, float altitude);
/// With no clouds.
Illumination illumination_at(const AirTables& air, const Evening& evening, float altitude);
SkyGrade grade_for(const Skies& skies, const OutdoorLight& light);

}  // namespace rr::fx::atmos
