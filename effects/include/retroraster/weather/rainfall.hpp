#pragma once

#include <cstddef>
#include <cstdint>

namespace rr::fx {

inline constexpr std::size_t max_rain_drops = 1'000'000;

/// Each part of the rain has a switch, to see what it does or to save its time.
struct RainTechniques {
    bool streaks = true;
    bool near_drops = true;  ///< The dense ones round the camera, and their splashes.
    bool turbulence = true;
    bool lighting = true;  ///< Without it, drops have only the sky's even light.
    bool splashes = true;
    bool slope_test = true;  ///< Without it, walls splash too.
    bool drips = true;       ///< From the edges of roofs.
    bool curtains = true;

    bool operator==(const RainTechniques&) const = default;
};

/// How rain is drawn. How much of it falls, and which way, is the weather's business.
struct Rainfall {
    std::size_t drops = 20000;  ///< In a downpour. With 0 no rain is drawn at all.
    std::uint32_t seed = 0;
    /// These three multiply the usual look, and are from 0 to 8.
    float opacity = 1;
    float width = 1;
    float curtains = 1;
    float shutter = 0.025F;  ///< Seconds of its fall that a streak shows, from 0 to 0.1.
    RainTechniques techniques{};

    bool operator==(const Rainfall&) const = default;
};

}  // namespace rr::fx
