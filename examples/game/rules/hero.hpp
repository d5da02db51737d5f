#pragma once

#include "rules/controls.hpp"
#include "rules/level.hpp"

namespace game {

/// The rules always advance by this many seconds, so the same input plays the same game on any machine.
inline constexpr float step_seconds = 1.0F / 60;

/// What happened in one step, for effects to answer.
struct Events {
    bool jumped = false;
    bool landed = false;
    bool bounced = false;
    bool splashed = false;
    bool collected = false;
};

/// How the hero runs, jumps and bumps into things.
struct Hero {
    glm::vec3 position{};  ///< Of the feet.
    glm::vec3 velocity{};
    float heading = 0;               ///< Radians about y, from +z.
    const Piece* footing = nullptr;  ///< None in the air.
    int steps_to_jump_in = 0;        ///< A jump still works just after running off an edge,
    int steps_to_remember_jump = 0;  ///< and one pressed just before landing is kept.
    bool rising_by_jump = false;     ///< Only then does letting go cut the rise short.

    /// `run` is the way to go on the map, no longer than 1.
    Events step(const Level& level, glm::vec2 run, const Controls& controls);
    /// Turns part of the way to face along `direction`.
    void turn_to(glm::vec2 direction);
};

}  // namespace game
