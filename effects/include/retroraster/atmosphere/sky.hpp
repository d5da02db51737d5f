#pragma once

// The clear sky: its air, what shines in it, and its highest clouds.
//
// Throughout the atmosphere, lengths are metres, y is up with sea level at 0, -z is north and +x is east.
// Light is linear sRGB. A white matte surface that faces the sun outside the air has a radiance of 1.

#include <retroraster/kit/space.hpp>

namespace rr::fx {

struct Air {
    /// Dust, from 0 to 1. It whitens the sky and widens the sun's halo.
    float turbidity = 0.1F;
    /// Water vapour, from 0 to 1. It pales the horizon.
    float humidity = 0.1F;
    /// Multiplies how much air lies between the eye and what it sees, from 0 to 100. A small world needs more
    /// to look large. The sky itself does not change.
    float haze = 1;

    bool operator==(const Air&) const = default;
};

struct Heavens {
    /// Towards each; any length but 0.
    glm::vec3 sun{0.35F, 0.75F, 0.55F};
    glm::vec3 moon{-0.35F, -0.75F, -0.55F};
    /// How the stars are turned.
    glm::quat star_turn{1, 0, 0, 0};
    /// Multiplies the sizes of the discs, from 0 to 10, and leaves their light as it is.
    float disc_scale = 2;
    /// From 0 to 10.
    float star_brightness = 1;

    bool operator==(const Heavens&) const = default;
};

/// Where and when on Earth.
struct Almanac {
    float latitude = 30;      ///< Degrees north.
    float day_of_year = 100;  ///< From 0, the first of January.
    float moon_age = 0.45F;   ///< 0 and 1 are new, and a half is full.
};

/// The sun, moon and stars at a local solar hour: 12 is noon. Throws Error on a value out of range.
Heavens heavens_at(double hour, const Almanac& almanac = {});

/// Ice clouds above all the others.
struct Cirrus {
    float overhead = 0.35F;  ///< Streaks across the dome, from 0 to 1.
    float horizon = 0.35F;   ///< Banks round the horizon, from 0 to 1.

    bool operator==(const Cirrus&) const = default;
};

}  // namespace rr::fx
