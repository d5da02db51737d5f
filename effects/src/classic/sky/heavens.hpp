#pragma once

// The sun, the moon and the stars.

#include <vector>

#include <retroraster/classic/daylight.hpp>

#include "classic/sky/open_air.hpp"

namespace rr::fx::air {

struct Star {
    Card card;
    Rgb8 color;
    float brightness = 1;
    float twinkle_period = 1;  ///< Seconds.
    bool pointed = false;
};

std::vector<Star> scatter_stars(int count, std::uint32_t seed);

// The dome must be in use. Sizes are in degrees.
void draw_stars(const Brush& brush, const View& view, const Dome& dome, std::span<const Star> stars,
                const Daylight& daylight, double time);
void draw_sun(const Brush& brush, const View& view, const Dome& dome, const Daylight& daylight, float size);
void draw_moon(const Brush& brush, const View& view, const Dome& dome, const Daylight& daylight, float size);

}  // namespace rr::fx::air
