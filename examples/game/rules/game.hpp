#pragma once

#include <cstdint>
#include <vector>

#include "rules/follow_camera.hpp"

namespace game {

enum class Phase : std::uint8_t { title, playing, won };

/// All of a game's state. It knows nothing of drawing, so tests can play it without a renderer.
struct Game {
    /// The level must outlive the game.
    explicit Game(const Level& played);

    void step(const Controls& controls);

    [[nodiscard]] int stars_found() const { return static_cast<int>(level->stars.size() - stars.size()); }

    const Level* level;
    Phase phase = Phase::title;
    int steps_in_phase = 0;
    int steps_played = 0;
    Hero hero;
    FollowCamera camera;
    glm::vec3 checkpoint;          ///< Where the hero comes back after a swim.
    std::vector<glm::vec3> stars;  ///< Those still to be found.
    Events events;                 ///< Of the last step.
};

}  // namespace game
