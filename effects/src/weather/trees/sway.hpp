#pragma once

#include <array>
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

/// A skeleton's hinges, with an array for each number. They are in ranks by their depth in the skeleton, so
/// that those of a vector never wait for each other. Slot 0 is the ground, and there is room to overrun.
struct HingeRanks {
    template <std::size_t Count>
    using Planes = std::array<std::vector<float>, Count>;

    std::vector<std::size_t> rank_ends;
    std::vector<std::int32_t> parents;
    std::vector<std::int32_t> limbs;
    std::vector<float> softness;
    std::vector<float> along;
    Planes<3> levers;
    std::array<Planes<3>, 3> to_parent;
    Planes<4> rest;  ///< Quaternions are x, y, z, w.

    /// For each limb, in turns: along the wind, across it, and two of the flutter.
    Planes<4> phases;

    Planes<4> turned;     ///< How far each is from rest, in the model's space.
    Planes<4> rotations;  ///< Within the node's parent.
};

/// Turns a skeleton's joints. A limb leans by the pressure of the wind, and swings about that at its own
/// frequency. The wind sets how far it swings but never how fast, so no change of weather shifts a phase.
class Sway {
public:
    Sway(const Model& model, const Skeleton& skeleton, Isa isa);

    /// A transform for each node, which lasts until the next call.
    std::span<const Transform> bend(const Buffeting& wind);

private:
    void (*kernel_)(const Buffeting&, HingeRanks&);
    std::vector<Limb> limbs_;
    HingeRanks ranks_;
    std::vector<int> nodes_;  ///< Those of the slots from 1 on.
    std::vector<Transform> transforms_;
};

}  // namespace rr::fx::weather
