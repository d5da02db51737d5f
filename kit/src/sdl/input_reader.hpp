#pragma once

#include <vector>

#include <retroraster/sdl/input.hpp>

#include "sdl/handles.hpp"

namespace rr::sdl {

/// Turns SDL's events into an Input.
class InputReader {
public:
    InputReader() { open_pads(); }

    void begin_frame();
    void handle(const SDL_Event& event);
    void end_frame(Axes mouse_position);

    [[nodiscard]] const Input& input() const { return input_; }

private:
    /// The reading farthest from rest among the gamepads, from -1 to 1.
    [[nodiscard]] float axis(SDL_GameControllerAxis which) const;
    [[nodiscard]] bool held_on_a_pad(int button, SDL_JoystickID except = -1) const;
    void open_pads();
    void unplug(SDL_JoystickID id);

    Subsystem gamepad_support_{SDL_INIT_GAMECONTROLLER};  // If it fails, there are simply no gamepads.
    std::vector<Handle<SDL_GameController>> pads_;
    Input input_;
};

}  // namespace rr::sdl
