#pragma once

// What the layer as a whole does to the light, and the light that falls on it.

#include "atmosphere/clouds/profile.hpp"

namespace rr::fx::atmos {

/// Means over the whole map.
struct CloudCeiling {
    float overcast = 0;     ///< The share of the sky that is hidden from below.
    float key_through = 1;  ///< The share of the key light that passes unscattered.
    /// Of the light that falls on cloud, the shares that leave it downwards and upwards.
    float passed = 1, returned = 0;
    glm::vec3 albedo{1, 1, 1};  ///< Multiplies both.
};

CloudCeiling ceiling_of(const Moment& moment, const CloudMap& map, const CloudProfile& profile,
                        float extinction, glm::vec3 to_key);

CloudLighting light_on_clouds(const Moment& moment, const OutdoorLight& clear, const CloudCeiling& ceiling);

/// `climbed` is how far the eye is through the layer: 0 below it, and 1 above.
OutdoorLight light_with_clouds(const OutdoorLight& clear, const CloudCeiling& ceiling, float climbed);

}  // namespace rr::fx::atmos
