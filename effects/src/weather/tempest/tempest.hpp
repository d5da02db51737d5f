#pragma once

#include <vector>

#include <retroraster/weather/lightning.hpp>

#include "weather/rain/shower.hpp"

namespace rr::fx::weather {

/// Rain and lightning, for a WeatherRenderer and a WeatherLayer alike.
class Tempest {
public:
    explicit Tempest(const atmos::Workers& workers) : shower(workers) {}

    Shower shower;

    /// Appends what it draws, from far to near. Returns whether that reads LightTile::cloud_scattering.
    bool prepare(const TempestFrame& frame, std::vector<const atmos::Overlay*>& overlays) {
        if (const atmos::Overlay* const rain = shower.prepare(frame, {0, 0, 0})) {
            overlays.push_back(rain);
        }
        return false;
    }
};

}  // namespace rr::fx::weather
