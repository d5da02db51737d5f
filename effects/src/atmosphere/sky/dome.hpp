#pragma once

// What lies behind the clouds, set out for one frame: the cirrus, and the sun, moon and stars.

#include <array>
#include <span>

#include <glm/ext/matrix_float3x3.hpp>

#include "atmosphere/sky/air_model.hpp"
#include "atmosphere/sky/dome_maps.hpp"

namespace rr::fx::atmos {

inline constexpr float cirrus_height = 9000;

/// The light of the sun or the moon on the cirrus: far away from it, overhead, and far towards it.
struct CirrusLight {
    glm::vec3 to_light{0, 1, 0};
    std::array<glm::vec3, 3> direct{};
};

struct CirrusPlan {
    Cirrus amounts{};
    float fade = 1;                ///< It is gone by the time that the eye reaches its height.
    glm::vec2 streak_shift{0, 0};  ///< Shares of the maps.
    float bank_shift = 0;
    float horizon = 0;
    glm::vec3 depth_overhead{0, 0, 0};  ///< Optical, of the air straight up to it.
    glm::vec3 ambient{0, 0, 0};
    std::array<CirrusLight, 2> lights{};
};

struct HeavenlyDisc {
    glm::vec3 direction{0, 1, 0};
    float radius = 0;  ///< Radians. 0 if it does not show.
    /// After the air, at its bottom and its top.
    std::array<glm::vec3, 2> radiance{};
    glm::vec3 glare{0, 0, 0};  ///< At its edge.
};

/// A star on the screen, after the air.
struct StarSpot {
    glm::vec2 center;  ///< Whole at pixels' centres.
    glm::vec3 color;
};

/// A star is a bell this many pixels wide. It is just wide enough to give the same total wherever it falls.
inline constexpr float star_deviation = 0.62F;
inline constexpr float star_reach = 4 * star_deviation;
/// Radians from a disc's edge at which its glare ends.
inline constexpr float glare_reach = 0.12F;

struct HeavensPlan {
    HeavenlyDisc sun, moon;
    float pixel = 0;  ///< Radians.
    float horizon = 0;
    glm::mat3 to_galaxy{1};
    glm::vec3 milky_way{0, 0, 0};
    /// Optical, of the air overhead.
    float depth_overhead = 0;
    /// The share of the sky's own colour that is drawn pixel by pixel.
    float sharp_sky = 0;
};

/// The discs that are near enough to a tile to show in it, and its stars.
struct HeavensInTile {
    bool sun = false;
    bool moon = false;
    std::span<const StarSpot> stars{};
    const SkyLight* sky = nullptr;  ///< Null if none of it is sharp.
};

struct DomeKernels {
    void (*add_cirrus)(const DomeMaps& maps, const CirrusPlan& plan, const Rays& rays,
                       const Values& through_fog, Veils& veils);
    void (*draw_heavens)(const DomeMaps& maps, const HeavensPlan& plan, const HeavensInTile& shown,
                         LightTile& tile);

    static DomeKernels of(Isa isa);
};

}  // namespace rr::fx::atmos
