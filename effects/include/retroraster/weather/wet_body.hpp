#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include <retroraster/kit/space.hpp>

namespace rr::fx {

inline constexpr std::size_t max_wet_bodies = 4096;
inline constexpr std::size_t max_wipers = 4;  ///< On one body.

/// A blade that sweeps a pane, in the model's space.
struct Wiper {
    glm::vec3 pivot{0, 0, 0};
    glm::vec3 normal{0, 0, 1};  ///< Of the pane. The blade turns anticlockwise about it.
    glm::vec3 rest{1, 0, 0};    ///< Where it points when it is parked.
    float inner = 0.1F;         ///< Metres from the pivot to each end of the blade.
    float outer = 0.6F;
    float sweep = 100;    ///< Degrees, from 1 to 180.
    float period = 1.6F;  ///< Seconds there and back.
    bool running = true;
};

/// Radians from its rest at Weather::seconds, so draw the blade turned by `turn(angle, wiper.normal)`. It is
/// 0 at each whole number of periods, and while the wiper is not running.
float blade_angle(const Wiper& wiper, double seconds);

/// A character, tool or vehicle. It keeps its own wetness as it moves, where other surfaces take theirs from
/// the place that they stand in.
struct WetBody {
    /// The Style::id of what is drawn for it.
    std::uint32_t id = 0;
    Bounds bounds{};  ///< In the model's space.
    Transform transform{};
    /// The height of any water that it stands in.
    std::optional<float> water_level{};
    std::span<const Wiper> wipers{};
    float soak_seconds = 8;  ///< From dry to soaked, in a downpour.
    float dry_seconds = 90;  ///< And back.
    /// It keeps the rain off what is under it. Set it while a vehicle is parked.
    bool shelters = false;
};

/// What has become of a WetBody. All but the last are from 0 to 1.
struct BodyWetness {
    float exposure = 0;  ///< The share of it that rain can reach.
    float wetness = 0;   ///< From the rain.
    float soaking = 0;   ///< From wading, where that has left it wettest.
    /// The y in the model's space up to which it is still wet from wading.
    std::optional<float> waterline{};
};

}  // namespace rr::fx
