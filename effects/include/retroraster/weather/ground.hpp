#pragma once

#include <cstddef>
#include <vector>

#include <retroraster/kit/material.hpp>

namespace rr::fx {

inline constexpr std::size_t max_ground_decals = 16384;
inline constexpr std::size_t max_puddles = 16384;

/// A picture laid on the ground from above: a road, a patch of mud.
struct GroundDecal {
    /// Its alpha is how much it covers, and its top is towards -z. Without one the decal is plain.
    Texture texture{};
    glm::vec2 center{0, 0};  ///< x and z.
    glm::vec2 extent{1, 1};  ///< Metres from side to side, along x and z.
    float turn = 0;          ///< Radians, anticlockwise from above, as rr::turn() does.
    float roughness = 0.9F;  ///< From 0 to 1, as is `porosity`.
    float porosity = 0.8F;
    Rgba8 color = white;      ///< Multiplies the texture.
    glm::vec2 repeats{1, 1};  ///< Of the texture.
    float feather = 0;        ///< Metres over which it fades in from its edges.

    bool operator==(const GroundDecal&) const = default;
};

/// A hollow that fills with the weather's puddles. Its outline is its own, and when it is full nearly fills
/// the ellipse of its extent.
struct Puddle {
    /// It lies on level terrain within 0.3 m of this height, and on other fixed floors within 0.1 m.
    glm::vec3 center{0, 0, 0};
    glm::vec2 extent{2, 1};  ///< These two are as in GroundDecal.
    float turn = 0;
    Rgb8 mud{90, 80, 50};  ///< The colour of its water where that is deep.
};

/// What lies on the ground: the surfaces whose substance is terrain.
struct Ground {
    float porosity = 0.8F;              ///< From 0, sealed, to 1, where no decal covers it.
    std::vector<GroundDecal> decals{};  ///< Later ones cover earlier ones.
    std::vector<Puddle> puddles{};
};

}  // namespace rr::fx
