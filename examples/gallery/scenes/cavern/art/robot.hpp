#pragma once

#include <retroraster/kit/scene.hpp>

#include "scenes/cavern/rules/walker.hpp"

namespace gallery::cavern {

/// A wind-up robot of fired clay.
class Robot {
public:
    /// Of a ball that holds all of it, and whose centre is this far above its feet.
    static constexpr float radius = 0.95F;
    static constexpr float center_height = 0.8F;

    Robot();

    void add_to(rr::Scene& scene, const Stance& stance, double time, const rr::Style& style) const;

private:
    // Each is modelled about its joint, facing +z.
    rr::Mesh body_;
    rr::Mesh head_;
    rr::Mesh eyes_;
    rr::Mesh key_;
    rr::Mesh arm_;
    rr::Mesh leg_;
};

}  // namespace gallery::cavern
