#pragma once

#include "frame/camera.hpp"
#include "scenes/cavern/rules/walker.hpp"

namespace gallery::cavern {

/// The robot in the user's hands, and the camera that follows it.
class Player {
public:
    /// Takes over a robot and a camera where they are. `level` must outlive it.
    Player(const Level& level, const Stance& stance, const Pose& camera);

    /// Moves on by `seconds`, but by no more than a quarter of one.
    void update(const rr::Input& input, float seconds);

    [[nodiscard]] Stance stance() const;
    [[nodiscard]] Pose camera() const;
    [[nodiscard]] const Walker& walker() const { return walker_; }

private:
    /// Where the camera looks, and how far back from there it is.
    struct Leash {
        vec3 focus;
        float length;
    };

    void follow();

    const Level* level_;
    Walker walker_;
    Pose aim_;  ///< Its yaw and pitch are the camera's.
    Leash leash_;
    // As of the tick before, since frames fall between ticks.
    Stance last_stance_;
    Leash last_leash_;
    float spare_seconds_ = 0;
    float seconds_played_ = 0;
    bool jump_waiting_ = false;
};

}  // namespace gallery::cavern
