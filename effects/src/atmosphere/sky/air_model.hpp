#pragma once

// What the air is made of, and the tables of how light crosses it. After Bruneton and Neyret, "Precomputed
// Atmospheric Scattering" (2008), in the form of Hillaire, "A Scalable and Production Ready Sky and
// Atmosphere Rendering Technique" (2020).

#include <array>
#include <vector>

#include "atmosphere/common/batch.hpp"
#include "atmosphere/common/moment.hpp"

namespace rr::fx::atmos {

inline constexpr float air_top = 70e3F;
/// Metres in which the gas thins to 1 / e. Dust does so in a quarter of that, and vapour in an eighth.
inline constexpr float gas_height = 8000;
/// Ozone is densest at one height, and falls evenly to nothing this far above and below.
inline constexpr float ozone_height = 25e3F;
inline constexpr float ozone_spread = 15e3F;
/// What the land and sea bounce into the air.
inline constexpr float planet_albedo = 0.15F;

/// The extinction a metre of each part of the air, where it is densest. Only ozone absorbs.
struct AirMix {
    glm::vec3 gas{5.8e-6F, 13.5e-6F, 33.1e-6F};
    glm::vec3 ozone{2.3e-6F, 2.2e-6F, 0.1e-6F};
    glm::vec3 dust{0, 0, 0};
    glm::vec3 vapour{0, 0, 0};
    float forwardness = 0;  ///< Of the peak of the phase function of dust and vapour.

    static AirMix of(float turbidity, float humidity);
};

/// The sine of the horizon's elevation, from a height that is not negative.
float horizon_from(float altitude);

/// Light in the air, by height and by the sine of the sun's elevation less that of the horizon's. Both axes
/// are square roots, for the detail near the ground and the horizon. A cell holds optical depths, which blend
/// and interpolate far better than the light itself.
struct LightTable {
    static constexpr int width = 64;
    static constexpr int height = 32;
    /// The column of the horizon, and the columns to a unit of the square root.
    static constexpr float horizon_column = 22;
    static constexpr float columns_a_root = 38;

    /// Red, green and blue, and one unused.
    struct Cell {
        std::array<float, 4> direct;     ///< Of the sunlight. Below the horizon it is that of the horizon.
        std::array<float, 4> scattered;  ///< Of the mean radiance of all the light that has bounced.
    };
    std::vector<Cell> cells = std::vector<Cell>(width * height);
};

/// The sky under one light as one eye sees it, by the angle from the light's bearing, and by elevation.
struct SkyTable {
    static constexpr int width = 32;
    /// Rows on each side of the horizon. Those below it come first, from the nadir up.
    static constexpr int half = 40;

    /// The first three are radiances that the ray would have if its air were opaque. Their fourth entries
    /// hold its optical depth, without ozone.
    struct Cell {
        std::array<float, 4> gas;      ///< Scattered once, without the phase function.
        std::array<float, 4> aerosol;  ///< The same of dust and vapour.
        std::array<float, 4> bounced;
        std::array<float, 4> ground;  ///< Of a white planet where the ray meets it.
    };
    std::vector<Cell> cells = std::vector<Cell>(width * 2 * half);

    glm::vec3 to_light{0, 1, 0};
    glm::vec3 color{0, 0, 0};  ///< Of the light outside the air.
    float shadowable = 0;      ///< The share of it that the occluders block.
};

/// How the sky that is seen departs from physics, as a photograph's does. The default changes nothing.
struct SkyGrade {
    /// Multiply the sun's sky and the moon's: the halos of dust and vapour, and all the rest.
    std::array<glm::vec3, 2> halos{glm::vec3(1), glm::vec3(1)};
    std::array<glm::vec3, 2> gains{glm::vec3(1), glm::vec3(1)};
    glm::vec3 airglow{0, 0, 0};
    /// From 0 to 1. It parts red from blue, and takes out the green that is left where one turns to the
    /// other.
    float richness = 0;
    float most_green = 1;  ///< Over the geometric mean of red and blue.
    /// The radiance over which the sky brightens more slowly, and so keeps its colour.
    float knee = 1e9F;
};

/// The sun's sky and the moon's.
struct Skies {
    std::array<SkyTable, 2> tables;
    AirMix mix{};
    float altitude = 0;
    float horizon = 0;  ///< The sines of the horizon's elevation, and of the highest that has any air.
    float highest = 1;
    /// From 0 low in the air to 1 above most of it, where the planet's edge is sharp.
    float loftiness = 0;
    SkyGrade grade{};
};

/// Rays through the air, to the planet or to space.
struct AirProbes {
    Values altitude;
    Values rise;        ///< The sine of the ray's elevation.
    Values light_rise;  ///< And of the light's.
    Values cosine;      ///< Between the two.
    std::size_t count = 0;
};

/// What each gathers from a light of strength 1, as in SkyTable::Cell.
struct AirFindings {
    Colors gas, aerosol, bounced, ground;
    Colors depth;  ///< Optical, without ozone.
    Values ozone;  ///< Metres of it, at its densest.
};

/// The air along rays from the eye. Its radiance is `(ambient + direct) * (1 - exp(-depth))`.
struct SkyLight {
    Colors ambient;
    Colors direct;  ///< What shadows take away.
    Colors depth;
    Colors ground;  ///< The planet's own radiance; 0 above the horizon.
};

/// What one of the rays sees with no shadow and no fog.
glm::vec3 radiance_of(const SkyLight& sky, std::size_t at);

struct AirKernels {
    void (*trace)(const AirMix& mix, const LightTable& light, const AirProbes& probes, int steps,
                  AirFindings& findings);
    /// The sunlight and the mean bounced light at each probe's start.
    void (*shine)(const LightTable& light, const AirProbes& probes, Colors& direct, Colors& scattered);
    void (*look)(const Skies& skies, const Rays& rays, SkyLight& light);
    /// Moves `values` towards `others`, by each amount in turn for four floats. The count is a multiple of
    /// the widest vector.
    void (*blend)(float* values, const float* others, std::size_t count, glm::vec2 amounts);

    static AirKernels of(Isa isa);
};

}  // namespace rr::fx::atmos
