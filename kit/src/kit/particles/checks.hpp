#pragma once

#include <retroraster/kit/particles.hpp>

namespace rr {

// Each throws Error, naming the field and what it may be.

void check_emitter(const Emitter& emitter);
void check_forces(const ParticleForces& forces);
void check_look(const ParticleLook& look);
void check_particle(const Particle& particle);
void check_particle_step(double seconds);

}  // namespace rr
