#pragma once

namespace rr::fx::atmos {

/// Radians, of the sun and the moon alike.
inline constexpr float true_disc_radius = 0.00465F;

}  // namespace rr::fx::atmos
