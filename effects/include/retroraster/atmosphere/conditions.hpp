#pragma once

#include <retroraster/atmosphere/cloud_layer.hpp>
#include <retroraster/atmosphere/fog_layer.hpp>
#include <retroraster/atmosphere/sky.hpp>

namespace rr::fx {

/// The state of the atmosphere at one moment.
struct Conditions {
    Heavens heavens{};
    Air air{};
    Cirrus cirrus{};
    CloudLayer clouds{};
    FogLayer fog{};
    /// Metres a second near the ground. Clouds travel `cloud_wind` times as fast.
    glm::vec3 wind{4, 0, 1};
    float cloud_wind = 3;

    bool operator==(const Conditions&) const = default;
};

}  // namespace rr::fx
