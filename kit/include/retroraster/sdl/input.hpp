#pragma once

#include <bitset>
#include <cstddef>
#include <cstdint>

namespace rr {

/// Keys by their place on a US keyboard, so that W, A, S and D are together in any layout. The values are
/// USB usage ids, as are SDL's scancodes.
enum class Key : std::uint8_t {
    a = 4,
    b,
    c,
    d,
    e,
    f,
    g,
    h,
    i,
    j,
    k,
    l,
    m,
    n,
    o,
    p,
    q,
    r,
    s,
    t,
    u,
    v,
    w,
    x,
    y,
    z,
    digit1,
    digit2,
    digit3,
    digit4,
    digit5,
    digit6,
    digit7,
    digit8,
    digit9,
    digit0,
    enter,
    escape,
    backspace,
    tab,
    space,
    minus,
    equals,
    left_bracket,
    right_bracket,
    backslash,
    semicolon = 51,
    apostrophe,
    grave,
    comma,
    period,
    slash,
    caps_lock,
    f1,
    f2,
    f3,
    f4,
    f5,
    f6,
    f7,
    f8,
    f9,
    f10,
    f11,
    f12,
    insert = 73,
    home,
    page_up,
    del,
    end,
    page_down,
    right,
    left,
    down,
    up,
    left_ctrl = 224,
    left_shift,
    left_alt,
    left_system,
    right_ctrl,
    right_shift,
    right_alt,
    right_system,
};

enum class MouseButton : std::uint8_t { left, middle, right, back, forward };

/// Face buttons are named for their place: `south` is the PlayStation's cross and the Xbox's A.
enum class PadButton : std::uint8_t {
    south,
    east,
    west,
    north,
    select,
    guide,
    start,
    left_stick,
    right_stick,
    left_shoulder,
    right_shoulder,
    up,
    down,
    left,
    right,
};

/// The state of a set of buttons in one frame.
template <typename Button>
class Buttons {
public:
    /// Whether it is down now.
    [[nodiscard]] bool held(Button button) const { return held_[index(button)]; }
    /// Whether it went down since the last frame, even if it is up again.
    [[nodiscard]] bool pressed(Button button) const { return pressed_[index(button)]; }
    /// As pressed(), and again whenever a held key repeats.
    [[nodiscard]] bool typed(Button button) const { return typed_[index(button)]; }

    // For the window, and for tests and demos that script their input.

    void set(Button button, bool down) {
        if (down) {
            typed_.set(index(button));
            pressed_[index(button)] = pressed(button) || !held(button);
        }
        held_[index(button)] = down;
    }
    void begin_frame() {
        pressed_.reset();
        typed_.reset();
    }

private:
    static constexpr std::size_t index(Button button) { return static_cast<std::uint8_t>(button); }

    std::bitset<256> held_;
    std::bitset<256> pressed_;
    std::bitset<256> typed_;
};

/// x grows to the right and y downwards.
struct Axes {
    float x = 0;
    float y = 0;
};

struct Mouse {
    Buttons<MouseButton> buttons{};
    Axes position{};  ///< Over the picture last shown, in its pixels. It may lie outside.
    Axes motion{};    ///< Since the last frame, in the desktop's points.
    float wheel = 0;  ///< Notches since the last frame; positive is away from the user.
};

/// Every gamepad that is plugged in, acting as one. Axes are 0 within their dead zone, and grow smoothly
/// from its edge to a length of 1.
struct Gamepad {
    Buttons<PadButton> buttons{};
    Axes left_stick{};
    Axes right_stick{};
    float left_trigger = 0;  ///< From 0 to 1.
    float right_trigger = 0;
    bool connected = false;
};

/// What the user is doing in one frame.
struct Input {
    Buttons<Key> keys{};
    Mouse mouse{};
    Gamepad gamepad{};
};

}  // namespace rr
