#pragma once

#include <retroraster/kit/random.hpp>

#include "kit/particles/store.hpp"

namespace rr {

/// A stretch of the system's clock, and the emitter's way through it.
struct EmitterTravel {
    double start = 0;
    double end = 0;
    glm::vec3 from{};
    glm::vec3 to{};
    glm::vec3 velocity{};
};

/// Adds an emitter's particles to a store, each where it was born and with its age at the end of the travel.
class Births {
public:
    Births(const Emitter& emitter, const EmitterTravel& travel, Random& random, ParticleStore& store);

    /// Up to `count`, born at `time` on the clock.
    void add(std::size_t count, double time);
    /// `owed` is the part of a particle that is carried from step to step.
    void add_at_rate(double& owed);
    void add_bursts();

private:
    /// Of births numbered up to `end`, with `size` particles each, the first that is worth making.
    [[nodiscard]] double first_that_fits(double end, double size) const;
    float draw(Between range);
    glm::vec2 in_disc();
    glm::vec3 in_ball();
    glm::vec3 in_box();
    glm::vec3 in_shape();
    glm::vec3 in_cone();
    Rgba8 draw_color();

    const Emitter& emitter_;
    EmitterTravel travel_;
    Random& random_;
    ParticleStore& store_;
    glm::mat3 shape_axes_;
    glm::mat3 cone_axes_;
    float cone_depth_;  ///< 1 - cos(spread).
    double earliest_;   ///< Whatever was born before this time is dead by the end.
    double latest_;
};

}  // namespace rr
