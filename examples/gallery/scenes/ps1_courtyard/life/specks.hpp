#pragma once

#include <optional>
#include <vector>

#include <retroraster/kit/particles.hpp>

#include "scenes/ps1_courtyard/render/composer.hpp"
#include "scenes/ps1_courtyard/world/world.hpp"

namespace gallery::courtyard {

/// The courtyard's particles: the fountain's spray, embers over the flames and the dust behind the moth.
class Specks {
public:
    Specks(std::span<const Flame> flames, rr::Isa isa);

    /// Runs them on to `time`. After a jump in time they start afresh, as if they had long been running.
    void move_to(float time, vec3 moth);
    void add_to(Composer& composer);

private:
    struct Source {
        rr::ParticleSystem system;
        Finish finish;
        float reach;  ///< No particle gets farther from the emitter.
    };

    std::vector<Source> sources_;  ///< The moth's comes first.
    std::optional<float> time_;
    std::vector<rr::Billboard> cards_;
};

}  // namespace gallery::courtyard
