#pragma once

#include <glm/vec2.hpp>

#include <retroraster/sdl/input.hpp>

namespace game {

/// What the player wants, whichever device says so.
struct Controls {
    glm::vec2 move{0, 0};  ///< To the camera's right and away from it; no longer than 1.
    float look = 0;        ///< From -1 for left to 1 for right.
    bool jump_held = false;
    // These are true only in the frame of the press.
    bool jump = false;
    bool start = false;
    bool swap_console = false;
    bool change_weather = false;
    bool quit = false;
};

Controls read_controls(const rr::Input& input);

}  // namespace game
