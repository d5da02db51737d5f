#pragma once

// A few thousand particles of one kind, which are one task's work, and the kernels that look at them.

#include <vector>

#include <retroraster/kit/particles.hpp>

#include "weather/rain/rain_frame.hpp"
#include "weather/rain/strokes.hpp"

namespace rr::fx::weather {

/// Where a drop met a surface.
struct DropHit {
    glm::vec3 position;  ///< From the eye.
    glm::vec3 normal;
    float age;  ///< Seconds since.
};

/// A particle's `angle` is a random number from 0 to 1, and its `width` is in metres.
struct Flock {
    enum class Kind : std::uint8_t { drops, drips, droplets, crowns, rings, spray };

    Kind kind;
    ParticleSystem particles;
    std::vector<DropHit> hits{};  ///< Of the last step. It grows only within its capacity.
};

/// Adds a particle that was born `age` seconds ago, if there is room.
inline void add_aged(ParticleSystem& particles, const Particle& particle, float age) {
    if (particles.spawn(particle)) {
        particles.arrays().age.back() = age;
    }
}

/// What a step is for every flock.
struct FlockStep {
    const RainFrame& frame;
    float seconds;
    glm::vec3 eye;  ///< Among the particles.
    glm::vec3 eye_velocity;
    float share;          ///< Of each flock's drops, the first so many fall.
    StrokeList* strokes;  ///< Null if only the hits are wanted.
};

/// Metres to a cell of the turbulence.
inline constexpr float rain_eddy_cell = 0.9F;

struct FlockKernels {
    /// Gives drops the sideways speed of the eddies that they are in. `origin` is the cell of position 0.
    void (*stir)(const RainFrame& frame, glm::vec3 origin, ParticleSystem& drops);
    /// Finds the hits, and adds a stroke to `run` for each particle that shows.
    void (*survey)(const FlockStep& step, Flock& flock, StrokeRun& run);
};

FlockKernels flock_kernels_for(Isa isa);

}  // namespace rr::fx::weather
