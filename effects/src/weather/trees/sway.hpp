#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "weather/trees/skeleton.hpp"

namespace rr::fx::weather {

/// The wind as one tree meets it.
struct Buffeting {
    double seconds;
    float speed;  ///< Metres a second.
    float gustiness;
    float strength;  ///< From 0, at rest, to 1.
    float tempo;     ///< Multiplies the limbs' frequencies.
    std::uint32_t seed;
    glm::mat3 axes;  ///< Downwind, across the wind and up, in the model's space.
};

/// Turns a skeleton's joints. A limb leans by the pressure of the wind, and swings about that at its own
/// frequency. The wind sets how far it swings but never how fast, so no change of weather shifts a phase.
class Sway {
public:
    Sway(const Model& model, const Skeleton& skeleton);

    /// A transform for each node, which lasts until the next call.
    std::span<const Transform> bend(const Model& model, const Skeleton& skeleton, const Buffeting& wind);

private:
    struct Swing {
        float lean;
        float width;
        float flutter;     ///< The share of the swing that is quick.
        glm::vec4 phases;  ///< In turns: along the wind, across it, and two of the flutter.
    };

    std::vector<Swing> swings_;      ///< For each limb.
    std::vector<glm::quat> turned_;  ///< How far each hinge is from rest, in the model's space.
    std::vector<Transform> transforms_;
};

}  // namespace rr::fx::weather
