#pragma once

#include <vector>

#include "weather/lightning/flash_light.hpp"
#include "weather/rain/shower.hpp"

namespace rr::fx::weather {

/// Rain and lightning, for a WeatherRenderer and a WeatherLayer alike.
class Tempest {
public:
    explicit Tempest(const atmos::Workers& workers) : flash(workers), shower(workers) {}

    Lightning lightning;
    FlashLight flash;
    Shower shower;

    /// Appends what it draws, from far to near. Returns whether that reads LightTile::cloud_scattering.
    bool prepare(const TempestFrame& frame, std::vector<const atmos::Overlay*>& overlays) {
        lightning.set_listener(frame.surroundings.moment.view.eye());
        const bool striking = flash.prepare(frame, lightning);
        if (striking) {
            overlays.push_back(&flash);
        }
        if (const atmos::Overlay* const rain = shower.prepare(frame, flash.on_white())) {
            overlays.push_back(rain);
        }
        // The leader gives its history time to settle.
        return striking && lightning.description().techniques.cloud_light;
    }
};

}  // namespace rr::fx::weather
