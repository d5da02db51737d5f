#pragma once

// The waters as seen from an origin, such as the eye. Kernels count metres from there, and so stay precise.

#include <span>

#include <glm/ext/vector_double3.hpp>

#include <retroraster/weather/ocean.hpp>

#include "weather/ocean/wave_layer.hpp"

namespace rr::fx::weather::ocean {

class Waters;

/// Takes x and z to two other coordinates.
struct FlatTransform {
    /// To the texels of a map that repeats after `span` metres, and has drifted by `drift` of that.
    static FlatTransform repeating(glm::dvec3 origin, float span, int side, float turn,
                                   glm::vec2 drift = {0, 0});
    /// To where an ellipse is the circle of radius 1. `axis` is the way of its first radius.
    static FlatTransform to_circle(glm::vec3 center, glm::vec2 axis, glm::vec2 radii);

    glm::vec2 across{1, 0};
    glm::vec2 down{0, 1};
    glm::vec2 offset{0, 0};
};

struct PlacedLayer {
    const WaveLayer* layer = nullptr;  ///< Null if it is off or flat.
    FlatTransform to_texels{};
    float log_texel = 0;  ///< The base-2 logarithm of a texel's metres.
};

struct PlacedSurf {
    /// The stretches that break are alike again after so many crests.
    static constexpr float crests_to_a_set = 2.7F;

    ShoreWaves waves;  ///< With the amplitude in this wind.
    float phase = 0;
    float set_phase = 0;  ///< Of the pattern of stretches that break.
    float swash = 0;      ///< Metres by which it lifts the water's edge.
};

struct PlacedLake {
    FlatTransform to_circle;  ///< Its rim is at 1.
    glm::vec3 center{0, 0, 0};
    glm::vec2 axis{1, 0};
    glm::vec2 radii{1, 1};
    float sharpness = 1;  ///< Its narrow radius over its blend.
    bool joins = false;   ///< With the sea.
};

struct Placement {
    static constexpr float noise_span = 760;
    static constexpr float surf_noise_span = 130;

    Placement(const Waters& source, glm::dvec3 origin);

    [[nodiscard]] std::span<const PlacedSurf> surf() const { return std::span(all_surf).first(surf_count); }
    [[nodiscard]] std::span<const PlacedLake> lakes() const { return std::span(all_lakes).first(lake_count); }

    const Waters& waters;
    float level;  ///< The sea's y.
    std::array<PlacedLayer, layer_plans.size()> layers{};
    FlatTransform to_noise, to_surf_noise, to_shore;
    float swash = 0;       ///< Of all the surf.
    float farthest = 0;    ///< The most metres that any wave moves the water.
    float wash_reach = 0;  ///< Metres inland at which the sea is quite gone.

    std::array<PlacedSurf, max_shore_waves> all_surf{};
    std::size_t surf_count = 0;
    std::array<PlacedLake, max_lakes> all_lakes{};
    std::size_t lake_count = 0;
};

/// Places on the water at rest, and what is there.
struct Sites {
    std::size_t count = 0;
    atmos::Values x, y, z;
    atmos::Values spacing;  ///< Metres to the next vertex or pixel. Finer waves are left out.

    atmos::Values fresh;  ///< From 0 in the sea to 1 in a lake.
    atmos::Values offshore, seaward_x, seaward_z, depth;
    atmos::Values room;  ///< The depth that limits the open sea's waves, which is less in shelter.
    std::array<atmos::Values, 4> noise;  ///< From -1 to 1.
    bool any_fresh = false;
};

}  // namespace rr::fx::weather::ocean
