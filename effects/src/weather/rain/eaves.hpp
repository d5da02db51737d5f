#pragma once

#include <vector>

#include <glm/common.hpp>
#include <glm/ext/vector_int3.hpp>

#include <retroraster/kit/random.hpp>

#include "weather/rain/flock.hpp"

namespace rr::fx::weather {

/// Random numbers for one splash or spout. Rounding decides whether some of those happen, and in a shared
/// sequence one more would change all that follow.
inline Random dice_at(glm::vec3 place, std::uint32_t seed) {
    const glm::ivec3 cell(glm::floor(place * 32.0F));
    return Random(seed, cell.x, cell.z);
}

/// Finds the edges of roofs near the eye from the rain shadow alone, and lets water drip from them.
class Eaves {
public:
    /// Seconds for which a drip falls.
    static constexpr float drip_life = 1;

    Eaves() { spouts_.reserve(most_spouts); }

    void dry() { spouts_.clear(); }
    /// Adds the drips that would be falling after a long rain. They are measured from `anchor`.
    void start(const RainFrame& frame, glm::dvec3 anchor, Random& random, ParticleSystem& drips);
    /// Adds those that left in the last so many seconds.
    void step(const RainFrame& frame, float seconds, glm::dvec3 anchor, Random& random,
              ParticleSystem& drips);

private:
    static constexpr std::size_t most_spouts = 96;

    struct Spout {
        glm::dvec3 position;
        float period;  ///< Seconds: between drips, until the next, and until it dries.
        float wait;
        float left;
        Random random;
    };

    void search(const RainFrame& frame, std::size_t tries, Random& random);

    std::vector<Spout> spouts_;
    float owed_ = 0;  ///< Tries.
};

}  // namespace rr::fx::weather
