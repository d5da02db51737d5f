#pragma once

// Where everything stands. The sun rises at +x, and the valley runs towards it along z = 0.

#include <array>

#include "frame/vectors.hpp"

namespace gallery::peaks {

/// A summit, with lesser pillars that lean on it.
struct Massif {
    vec2 place;
    float top;     ///< Metres above sea level.
    float radius;  ///< Of the summit's pillar.
    int pillars;
    float spread;         ///< How far out the last of them stands, in radii.
    float drop;           ///< And how many metres lower its top is.
    float flare = 0.07F;  ///< Metres that each widens for a metre down.
};

/// The first bears the beacon.
inline constexpr auto massifs = std::to_array<Massif>({
    // The nearest rank.
    {{215, 912}, 876, 20, 10, 3.3F, 150},
    {{270, 1260}, 1000, 38, 12, 3.0F, 270},
    {{520, 920}, 815, 20, 5, 2.4F, 90},
    // The second.
    {{1400, 1210}, 1040, 56, 9, 3.0F, 330, 0.11F},
    {{1150, 1980}, 1130, 66, 9, 3.2F, 380, 0.11F},
    {{1900, 330}, 980, 54, 7, 3.2F, 240, 0.11F},
    // The third.
    {{3850, 1410}, 1150, 115, 7, 3.6F, 380, 0.2F},
    {{3150, 2430}, 1290, 130, 8, 3.6F, 500, 0.2F},
    {{3300, 3650}, 1200, 125, 7, 3.8F, 420, 0.2F},
    {{1500, 3750}, 1380, 130, 8, 3.8F, 580, 0.2F},
    // Those that the tour meets when it has turned its back on the sun.
    {{-190, 1390}, 960, 38, 11, 3.2F, 240},
    {{-600, 1290}, 905, 24, 8, 3.0F, 160},
    {{-1080, 1060}, 880, 22, 7, 3.0F, 140},
    {{-640, 860}, 940, 36, 11, 3.2F, 230},
    {{-520, -370}, 1000, 44, 9, 3.2F, 280},
    {{-1250, 1550}, 1110, 66, 9, 3.4F, 370, 0.11F},
    {{-1750, 600}, 1070, 62, 9, 3.6F, 340, 0.11F},
    {{100, 2550}, 1140, 76, 8, 3.6F, 400, 0.11F},
    {{-3300, 2150}, 1330, 130, 7, 3.8F, 540, 0.2F},
    {{-1500, 3850}, 1300, 125, 7, 3.8F, 520, 0.2F},
    {{-2900, -1300}, 1300, 120, 7, 3.8F, 520, 0.2F},
    {{-300, -2300}, 1240, 105, 7, 3.8F, 470, 0.2F},
});

/// Small ones in the valley. The first bears the signal tower.
inline constexpr auto crags = std::to_array<Massif>({
    {{-690, 40}, 126, 10, 5, 2.0F, 26},
    {{-1000, -52}, 185, 13, 4, 2.4F, 60},
    {{-930, 62}, 200, 15, 4, 2.4F, 75},
    {{-800, -66}, 215, 16, 5, 2.4F, 85},
    {{-610, -62}, 190, 14, 4, 2.4F, 75},
    {{-520, 84}, 250, 19, 5, 2.5F, 110},
    {{-400, -110}, 290, 22, 5, 2.5F, 130},
});

/// The x of each end of the lanterns' path, and of what stands by it.
inline constexpr float path_start = -1090;
inline constexpr float path_end = -640;
inline constexpr float gate_x = -935;
inline constexpr float shrine_x = -815;

/// The z of the middle of the valley, where the path runs.
inline float valley_middle(float x) {
    return 6 * math::sin(x / 47) + 1.2F * math::sin(x / 19 + 1);
}

/// The height of the path.
inline float valley_floor(float x) {
    return 85 + 30 * math::smoothstep(-300, -1300, x) - 45 * math::smoothstep(-700, 600, x);
}

inline vec3 on_path(float x, float aside = 0) {
    return {x, valley_floor(x), valley_middle(x) + aside};
}

inline vec3 shrine_place() {
    return on_path(shrine_x, 15);
}

}  // namespace gallery::peaks
