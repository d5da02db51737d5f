#include "rules/controls.hpp"

#include <algorithm>

#include <glm/geometric.hpp>

namespace game {

Controls read_controls(const rr::Input& input) {
    using rr::Key;
    using rr::PadButton;
    const auto& keys = input.keys;
    const rr::Gamepad& pad = input.gamepad;
    const auto any_held = [&](PadButton button, auto... key) {
        return pad.buttons.held(button) || (keys.held(key) || ...) ? 1.0F : 0.0F;
    };
    const glm::vec2 move{any_held(PadButton::right, Key::d, Key::right) -
                             any_held(PadButton::left, Key::a, Key::left) + pad.left_stick.x,
                         any_held(PadButton::up, Key::w, Key::up) -
                             any_held(PadButton::down, Key::s, Key::down) - pad.left_stick.y};
    const float look = any_held(PadButton::right_shoulder, Key::e) -
                       any_held(PadButton::left_shoulder, Key::q) + pad.right_stick.x;
    return {
        .move = move / std::max(length(move), 1.0F),
        .look = std::clamp(look, -1.0F, 1.0F),
        .jump_held = keys.held(Key::space) || pad.buttons.held(PadButton::south),
        .jump = keys.pressed(Key::space) || pad.buttons.pressed(PadButton::south),
        .start = keys.pressed(Key::enter) || pad.buttons.pressed(PadButton::start),
        .swap_console = keys.pressed(Key::tab) || pad.buttons.pressed(PadButton::select),
        .change_weather = keys.pressed(Key::r) || pad.buttons.pressed(PadButton::north),
        .quit = keys.pressed(Key::escape),
    };
}

}  // namespace game
