#pragma once

#include <cstddef>

#include "rules/game.hpp"

namespace game {

/// Wins lantern_cove() by working a gamepad, as a player would. It cannot touch the game in any other way.
class Autopilot {
public:
    /// What to press for the game's next step.
    const rr::Input& play(const Game& game);

private:
    rr::Input input_;
    std::size_t next_stop_ = 0;
};

}  // namespace game
