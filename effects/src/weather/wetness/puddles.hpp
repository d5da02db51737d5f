#pragma once

#include <array>
#include <span>
#include <vector>

#include <retroraster/weather/ground.hpp>
#include <retroraster/weather/weather.hpp>

#include "weather/wetness/water_maps.hpp"

namespace rr::fx::weather {

struct Hollow {
    /// How far the damp rim reaches beyond the water, as a share of the half extent.
    static constexpr float rim = 0.3F;

    glm::vec3 center;
    /// From x and z about the centre to the space in which its ellipse is the unit circle.
    std::array<glm::vec2, 2> to_circle;
    float narrow_radius;  ///< Metres.
    float mottle_scale;   ///< Texels to a metre, and where in the map its outline is.
    glm::vec2 mottle_place;
    glm::vec3 mud;  ///< Linear.
};

/// The wave map as it runs one way.
struct WaveTrain {
    glm::vec2 way{1, 0};  ///< x and z.
    glm::vec2 shift{0};   ///< The eye's place in the map, in metres.
    float slope = 0;
};

/// The ground's puddles in a frame.
struct Puddles {
    std::vector<Hollow> hollows;
    /// Each one's x and z from the eye, and half the sides of its bounds. Kernels may read a vector past
    /// them.
    std::array<std::vector<float>, 2> places, reaches;

    glm::vec3 eye{0};
    float fill = 0;  ///< From 0 to 1.
    float rings = 0;
    /// A map that turned with the wind would swim. These run the two nearest of some fixed ways.
    std::array<WaveTrain, 2> waves{};

    /// They have been checked.
    void set(std::span<const Puddle> puddles);
    void update(glm::vec3 new_eye, const Weather& weather, bool ripples);
};

}  // namespace rr::fx::weather
