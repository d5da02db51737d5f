#pragma once

// From light to the colours of a screen.

#include "atmosphere/common/light.hpp"
#include "atmosphere/common/moment.hpp"

namespace rr::fx::atmos {

/// The film's curve. For exposed light x, the square of a channel's value, from 0 to 1, is
/// gain x (x + toe) / (x (x + shoulder) + knee). It reaches 1 at `white`, and has an inverse in closed form.
namespace film_curve {

inline constexpr float toe = 0.09F;
inline constexpr float shoulder = 0.6F;
inline constexpr float knee = 0.15F;
inline constexpr float white = 8;
inline constexpr float gain = (white * (white + shoulder) + knee) / (white * (white + toe));

}  // namespace film_curve

/// What to multiply light by. It makes up for only part of the dark, so night and storm still read as such.
/// `clear` is `light` without the clouds, and `cloud_shadow` may be null.
float automatic_exposure(const Moment& moment, const OutdoorLight& clear, const OutdoorLight& light,
                         const Occluder* cloud_shadow);

/// The share of the light on level ground that comes straight from the sun or the moon, if nothing shades it.
glm::vec3 direct_share(const OutdoorLight& light);

}  // namespace rr::fx::atmos
