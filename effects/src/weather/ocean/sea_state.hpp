#pragma once

#include <retroraster/kit/space.hpp>

namespace rr::fx::weather::ocean {

inline constexpr float gravity = 9.81F;
inline constexpr float full_turn = 6.2831853F;

/// What a wind makes of open water. The waves' variance over wavenumbers k is Pierson and Moskowitz's,
/// `saturation / 2 k^3 * exp(-1.25 (peak / k)^2)`, with the height and peak of the JONSWAP growth laws.
struct SeaState {
    /// `heading` is downwind, and shorter than 1 while the wind turns, which spreads the waves.
    static SeaState of(float wind_speed, glm::vec2 heading, float fetch);

    float beaufort = 0;
    glm::vec2 heading{1, 0};
    float peak = 1;
    /// Times `((1 + cosine to the heading) / 2)^4`, the root of the saturation per radian.
    float vigour = 0;
    /// The standard deviations of squeeze past which crests break, and how white they then are.
    float breaking_point = 0;
    float whiteness = 0;
    /// Of ripples too small for any map.
    float slope_variance = 0;
};

}  // namespace rr::fx::weather::ocean
