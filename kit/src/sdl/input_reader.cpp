#include "sdl/input_reader.hpp"

#include <algorithm>
#include <cmath>

namespace rr::sdl {
namespace {

static_assert(static_cast<int>(Key::backslash) == SDL_SCANCODE_BACKSLASH &&
              static_cast<int>(Key::f12) == SDL_SCANCODE_F12 &&
              static_cast<int>(Key::up) == SDL_SCANCODE_UP &&
              static_cast<int>(Key::right_system) == SDL_SCANCODE_RGUI);
static_assert(static_cast<int>(PadButton::right) == SDL_CONTROLLER_BUTTON_DPAD_RIGHT);

constexpr float stick_dead_zone = 0.2F;
constexpr float trigger_dead_zone = 0.1F;

float past_dead_zone(float length, float dead_zone) {
    return std::clamp((length - dead_zone) / (1 - dead_zone), 0.0F, 1.0F);
}

/// The dead zone is round, so that a stick does not cling to its axes.
Axes stick(float x, float y) {
    const float length = std::sqrt(x * x + y * y);
    const float scale = past_dead_zone(length, stick_dead_zone) / std::max(length, stick_dead_zone);
    return {x * scale, y * scale};
}

SDL_JoystickID id_of(const Handle<SDL_GameController>& pad) {
    return SDL_JoystickInstanceID(SDL_GameControllerGetJoystick(pad.get()));
}

}  // namespace

void InputReader::begin_frame() {
    input_.keys.begin_frame();
    input_.mouse.buttons.begin_frame();
    input_.gamepad.buttons.begin_frame();
    input_.mouse.motion = {};
    input_.mouse.wheel = 0;
}

void InputReader::handle(const SDL_Event& event) {
    switch (event.type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        if (event.key.keysym.scancode <= SDL_SCANCODE_RGUI) {
            input_.keys.set(static_cast<Key>(event.key.keysym.scancode), event.type == SDL_KEYDOWN);
        }
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        input_.mouse.buttons.set(static_cast<MouseButton>(event.button.button - SDL_BUTTON_LEFT),
                                 event.type == SDL_MOUSEBUTTONDOWN);
        break;
    case SDL_MOUSEMOTION:
        input_.mouse.motion.x += static_cast<float>(event.motion.xrel);
        input_.mouse.motion.y += static_cast<float>(event.motion.yrel);
        break;
    case SDL_MOUSEWHEEL:
        input_.mouse.wheel += event.wheel.preciseY;
        break;
    case SDL_CONTROLLERBUTTONDOWN:
        input_.gamepad.buttons.set(static_cast<PadButton>(event.cbutton.button), true);
        break;
    case SDL_CONTROLLERBUTTONUP:
        if (!held_on_a_pad(event.cbutton.button, event.cbutton.which)) {
            input_.gamepad.buttons.set(static_cast<PadButton>(event.cbutton.button), false);
        }
        break;
    case SDL_CONTROLLERDEVICEADDED:
        open_pads();
        break;
    case SDL_CONTROLLERDEVICEREMOVED:
        unplug(event.cdevice.which);
        break;
    default:
        break;
    }
}

void InputReader::end_frame(Axes mouse_position) {
    input_.mouse.position = mouse_position;
    Gamepad& pad = input_.gamepad;
    pad.connected = !pads_.empty();
    pad.left_stick = stick(axis(SDL_CONTROLLER_AXIS_LEFTX), axis(SDL_CONTROLLER_AXIS_LEFTY));
    pad.right_stick = stick(axis(SDL_CONTROLLER_AXIS_RIGHTX), axis(SDL_CONTROLLER_AXIS_RIGHTY));
    pad.left_trigger = past_dead_zone(axis(SDL_CONTROLLER_AXIS_TRIGGERLEFT), trigger_dead_zone);
    pad.right_trigger = past_dead_zone(axis(SDL_CONTROLLER_AXIS_TRIGGERRIGHT), trigger_dead_zone);
}

float InputReader::axis(SDL_GameControllerAxis which) const {
    int farthest = 0;
    for (const Handle<SDL_GameController>& pad : pads_) {
        const int reading = SDL_GameControllerGetAxis(pad.get(), which);
        farthest = std::abs(reading) > std::abs(farthest) ? reading : farthest;
    }
    return static_cast<float>(farthest) / SDL_JOYSTICK_AXIS_MAX;
}

bool InputReader::held_on_a_pad(int button, SDL_JoystickID except) const {
    return std::ranges::any_of(pads_, [&](const Handle<SDL_GameController>& pad) {
        return id_of(pad) != except &&
               SDL_GameControllerGetButton(pad.get(), static_cast<SDL_GameControllerButton>(button)) != 0;
    });
}

// SDL announces the pads that are there only when it starts, which a host may have done long before.
void InputReader::open_pads() {
    for (int device = 0; device < SDL_NumJoysticks(); ++device) {
        const bool known = std::ranges::count(pads_, SDL_JoystickGetDeviceInstanceID(device), id_of) != 0;
        if (SDL_GameController* pad = known ? nullptr : SDL_GameControllerOpen(device)) {
            pads_.emplace_back(pad);
        }
    }
}

void InputReader::unplug(SDL_JoystickID id) {
    std::erase_if(pads_, [id](const Handle<SDL_GameController>& pad) { return id_of(pad) == id; });
    for (int button = 0; button < SDL_CONTROLLER_BUTTON_MAX; ++button) {
        if (!held_on_a_pad(button)) {
            input_.gamepad.buttons.set(static_cast<PadButton>(button), false);
        }
    }
}

}  // namespace rr::sdl
