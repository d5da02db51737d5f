#pragma once

#include <span>
#include <vector>

#include "kit/particles/store.hpp"

namespace rr {

/// Moves and ages the particles from `first` on, and closes the gaps that the dead leave.
struct ParticleStep {
    ParticleStore& store;
    const ParticleForces& forces;
    std::vector<glm::vec3>& landings;  ///< It grows only within its capacity.
    std::size_t first = 0;
    float seconds = 0;
    /// They were born during the step and have their ages already; each moves for as long as it has lived.
    bool newborn = false;
    glm::vec3 center{};        ///< Of the volume that wraps them, at the end of the step.
    glm::vec3 center_shift{};  ///< How far that moved.
};

struct ParticleCards {
    const ParticleStore& store;
    const ParticleForces& forces;
    const ParticleLook& look;
    glm::vec3 center;
    std::span<Billboard> out;
};

using ParticleStepKernel = void (*)(const ParticleStep&);
using ParticleCardsKernel = void (*)(const ParticleCards&);

ParticleStepKernel particle_step_kernel(Isa isa);
ParticleCardsKernel particle_cards_kernel(Isa isa);

}  // namespace rr
