#pragma once

#include <cstdint>
#include <vector>

#include <glm/ext/vector_int3.hpp>

#include <retroraster/core/color.hpp>
#include <retroraster/core/image.hpp>
#include <retroraster/kit/space.hpp>

namespace rr::fx {

/// Fog that lies on the ground. It is even up to `top`, and thins above.
struct FogLayer {
    /// Extinction a metre, from 0 to 1. One can see about 3 / density metres.
    float density = 0;
    float top = 20;                         ///< Metres above sea level.
    float falloff = 40;                     ///< Metres in which it thins to 1 / e.
    float patchiness = 0.5F;                ///< From 0 to 1: how much the wind stirs it.
    glm::vec3 albedo{0.97F, 0.97F, 0.97F};  ///< Linear, from 0 to 1.

    bool operator==(const FogLayer&) const = default;
};

/// How the fog varies over the land. Beyond the picture's edges, they go on.
struct FogMap {
    /// From above, with north at the top. Red lifts the fog's top by up to `lift`; green multiplies its
    /// falloff and blue its density, each by 0 to 1. Empty means that it does not vary.
    ImageView<const Rgba8> image{};
    glm::vec2 center{0, 0};        ///< x and z.
    glm::vec2 extent{4000, 4000};  ///< Metres from side to side.
    float lift = 200;              ///< Metres.
};

inline constexpr int max_media = 64;
inline constexpr int max_medium_side = 256;  ///< Cells.

/// A box of smoke, steam or magic, more detailed than fog. It shows within 200 m of the eye.
struct Medium {
    Bounds bounds{};
    glm::ivec3 cells{0, 0, 0};
    /// From 0 to 1, with x changing fastest and z slowest.
    std::vector<float> densities{};
    float extinction = 0.3F;  ///< A metre, at a density of 1.
    glm::vec3 albedo{0.9F, 0.9F, 0.9F};
    glm::vec3 glow{0, 0, 0};  ///< The radiance that it has where it is opaque, with no light on it.
    glm::vec3 flow{0, 1, 0};  ///< Metres a second at which its detail travels.
    float turbulence = 1;     ///< Metres a second of swirl in that flow.
};

/// A lumpy ball of smoke that churns where it is. Throws Error unless the radius is from 0.1 to 10,000 m.
Medium smoke_puff(glm::vec3 center, float radius, std::uint32_t seed = 0);
/// A column of smoke that rises from `foot`, widening and thinning. Throws Error unless the height is from
/// 0.5 to 10,000 m.
Medium smoke_plume(glm::vec3 foot, float height, std::uint32_t seed = 0);

}  // namespace rr::fx
