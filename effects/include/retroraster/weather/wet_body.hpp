#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include <retroraster/kit/space.hpp>

namespace rr::fx {

/// A blade that sweeps a pane, in the model's space.
struct Wiper {
    glm::vec3 pivot{0, 0, 0};
    glm::vec3 normal{0, 0, 1};  ///< Of the pane. The blade turns anticlockwise about it.
    glm::vec3 rest{1, 0, 0};    ///< Where it points when it is parked.
    float inner = 0.1F;         ///< Metres from the pivot to each end of the blade.
    float outer = 0.6F;
    float sweep = 100;    ///< Degrees.
    float period = 1.6F;  ///< Seconds there and back.
};

/// A character, tool or vehicle. It keeps its own wetness as it moves, where other surfaces take theirs from
/// the place that they stand in.
struct WetBody {
    std::uint32_t id = 0;  ///< The Style::id of what is drawn for it.
    Bounds bounds{};       ///< In the model's space.
    Transform transform{};
    /// The height of any water that it stands in.
    std::optional<float> water_level{};
    std::span<const Wiper> wipers{};
};

}  // namespace rr::fx
