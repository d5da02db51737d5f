#pragma once

#include <vector>

#include <retroraster/kit/random.hpp>

#include "weather/rain/eaves.hpp"

namespace rr::fx::weather {

/// The drops and splashes round one camera. It takes all its memory when it is made.
class Downpour {
public:
    /// Metres from the eye beyond which there are none.
    static constexpr float reach = 42;

    Downpour(const atmos::Workers& workers, const Rainfall& rainfall);

    /// The next frame owes nothing to the earlier ones, and looks as if it had long been raining.
    void forget() { past_ = Past::unknown; }
    /// No rain falls in this frame, so the next begins without splashes or drips.
    void rest() { past_ = Past::dry; }
    /// Moves everything on by the moment's step, and makes the strokes.
    void advance(const RainFrame& frame);

    [[nodiscard]] const StrokeList& strokes() const { return strokes_; }
    /// One of each other kind, and then the drops from the smallest cylinder outwards.
    [[nodiscard]] std::span<const Flock> flocks() const { return flocks_; }
    /// What the particles' positions are measured from. It keeps near the eye, so that they stay precise.
    [[nodiscard]] glm::dvec3 anchor() const { return anchor_; }

private:
    enum class Past : std::uint8_t { unknown, dry, rainy };

    void start(const RainFrame& frame);
    void warm_up(const RainFrame& frame);
    void follow(const RainFrame& frame);
    void step(const RainFrame& frame, float seconds, StrokeList* strokes);
    void move_drops(const FlockStep& step, std::size_t index);
    void splash(const FlockStep& step, const DropHit& hit);
    [[nodiscard]] ParticleSystem& particles_of(Flock::Kind kind);
    void spawn(Random& random, Flock::Kind kind, Particle particle, float age);

    atmos::Workers workers_;
    FlockKernels kernels_;
    std::vector<Flock> flocks_;
    std::vector<StrokeRun> runs_;  ///< One for each flock.
    StrokeList strokes_;
    Eaves eaves_;
    Random random_;

    Past past_ = Past::unknown;
    std::size_t steps_ = 0;
    glm::dvec3 anchor_{0, 0, 0};
    glm::vec3 eye_velocity_{0, 0, 0};
};

}  // namespace rr::fx::weather
