#include <retroraster/sdl/window.hpp>

#include <array>

#include <SDL.h>

#include "support/errors.hpp"

namespace rr::test {
namespace {

Window unseen_window() {
    SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "dummy", SDL_HINT_OVERRIDE);
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    return Window({.size = {100, 60}, .frames_per_second = 1000});
}

void send_key(SDL_Scancode key, Uint32 type) {
    SDL_Event event{};
    event.type = type;
    event.key.keysym.scancode = key;
    SDL_PushEvent(&event);
}

TEST_CASE("a letterbox is centred and keeps the picture's aspect") {
    CHECK(letterbox({1920, 1080}, {640, 240}, {4, 3}) == Rect{240, 0, 1680, 1080});
    CHECK(letterbox({512, 1000}, {1024, 512}) == Rect{0, 372, 512, 628});
    CHECK(letterbox({1, 500}, {1024, 2}).size() == Size{1, 1});
    CHECK(letterbox({0, 0}, {320, 240}).empty());
}

TEST_CASE("a window refuses settings that make no sense") {
    CHECK_REFUSED(Window({.size = {0, 10}}), "0x10");
    CHECK_REFUSED(Window({.frames_per_second = 0}), "frames_per_second");
}

TEST_CASE("a key tapped within one frame is pressed once and not held") {
    Window window = unseen_window();
    send_key(SDL_SCANCODE_W, SDL_KEYDOWN);
    send_key(SDL_SCANCODE_W, SDL_KEYUP);
    REQUIRE(window.next_frame());
    CHECK(window.input().keys.pressed(Key::w));
    CHECK_FALSE(window.input().keys.held(Key::w));
    REQUIRE(window.next_frame());
    CHECK_FALSE(window.input().keys.pressed(Key::w));
}

TEST_CASE("a repeating key is typed but not pressed again") {
    Window window = unseen_window();
    for (int frame = 0; frame < 2; ++frame) {
        send_key(SDL_SCANCODE_N, SDL_KEYDOWN);
        REQUIRE(window.next_frame(Pace::on_input));
        CHECK(window.input().keys.typed(Key::n));
        CHECK(window.input().keys.pressed(Key::n) == (frame == 0));
    }
}

TEST_CASE("a window ends when it is closed") {
    Window window = unseen_window();
    SDL_Event quit{};
    quit.type = SDL_QUIT;
    SDL_PushEvent(&quit);
    CHECK_FALSE(window.next_frame());
}

TEST_CASE("the mouse is located in pictures of any size") {
    Window window = unseen_window();
    window.set_caption(Corner::bottom_right, "a caption that is much wider than the window");
    for (const Size size : {Size{7, 5}, Size{320, 240}, Size{1, 1}}) {
        window.present(Image<Rgba8>(size), {4, 3});
        REQUIRE(window.next_frame());
        // The pointer rests in the window's corner, on a bar that is an eighth as wide as the picture.
        CHECK(window.input().mouse.position.x == doctest::Approx(size.width / -8.0));
    }
}

/// Takes the keys while it is `greedy`, and notes what the window has under it.
struct KeyEater final : Overlay {
    bool take(const SDL_Event& event) override { return greedy && event.type != SDL_QUIT; }
    void draw(SDL_Renderer& renderer, const Rect& shown) override {
        picture = shown;
        const SDL_Rect middle{(shown.left + shown.right) / 2, (shown.top + shown.bottom) / 2, 1, 1};
        SDL_RenderReadPixels(&renderer, &middle, SDL_PIXELFORMAT_RGBA32, &under, sizeof under);
    }

    bool greedy = false;
    Rect picture;
    Rgba8 under;
};

TEST_CASE("an overlay keeps the keys that it takes from the input, but none stays held") {
    KeyEater overlay;
    Window window = unseen_window();
    window.set_overlay(&overlay);
    send_key(SDL_SCANCODE_W, SDL_KEYDOWN);
    REQUIRE(window.next_frame());
    CHECK(window.input().keys.held(Key::w));

    overlay.greedy = true;
    send_key(SDL_SCANCODE_W, SDL_KEYUP);
    send_key(SDL_SCANCODE_A, SDL_KEYDOWN);
    REQUIRE(window.next_frame());
    CHECK_FALSE(window.input().keys.held(Key::w));
    CHECK_FALSE(window.input().keys.pressed(Key::a));
}

TEST_CASE("an overlay draws after the picture, which keeps out of the margins") {
    KeyEater overlay;
    Window window = unseen_window();
    window.set_overlay(&overlay);
    window.set_margins({.left = 10, .right = 50});
    const Image<Rgba8> square({4, 4}, {200, 30, 90});
    window.present(square);
    CHECK(overlay.picture == Rect{10, 10, 50, 50});
    CHECK(overlay.under.rgb() == Rgb8{200, 30, 90});

    window.set_margins({.right = 500});
    window.set_caption(Corner::top_left, "no room");
    window.present(square);
    CHECK(overlay.picture.empty());
    CHECK_REFUSED(window.set_margins({.top = -1}), "-1");
}

int plug_in_a_pad() {
    return SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                     SDL_CONTROLLER_BUTTON_MAX, 0);
}

TEST_CASE("pads that a host found earlier work, and unplugging one leaves the other's buttons held") {
    REQUIRE(SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0);
    const std::array devices{plug_in_a_pad(), plug_in_a_pad()};
    SDL_FlushEvents(SDL_FIRSTEVENT, SDL_LASTEVENT);
    {
        Window window = unseen_window();
        const Buttons<PadButton>& buttons = window.input().gamepad.buttons;
        const auto hold = [](int device, SDL_GameControllerButton button) {
            SDL_JoystickSetVirtualButton(SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(device)),
                                         button, 1);
        };
        hold(devices[0], SDL_CONTROLLER_BUTTON_A);
        hold(devices[1], SDL_CONTROLLER_BUTTON_A);
        hold(devices[1], SDL_CONTROLLER_BUTTON_B);
        window.next_frame();
        CHECK(buttons.held(PadButton::east));

        SDL_JoystickDetachVirtual(devices[1]);
        window.next_frame();
        CHECK(buttons.held(PadButton::south));
        CHECK_FALSE(buttons.held(PadButton::east));
    }
    SDL_JoystickDetachVirtual(devices[0]);
    SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
}

TEST_CASE("a gamepad can come and go, and its sticks have a dead zone") {
    Window window = unseen_window();
    const Gamepad& pad = window.input().gamepad;
    const int device = plug_in_a_pad();
    SDL_Joystick* joystick = SDL_JoystickOpen(device);
    REQUIRE(joystick != nullptr);
    window.next_frame();
    CHECK(pad.connected);

    SDL_JoystickSetVirtualAxis(joystick, SDL_CONTROLLER_AXIS_LEFTX, 4000);
    SDL_JoystickSetVirtualAxis(joystick, SDL_CONTROLLER_AXIS_RIGHTY, SDL_JOYSTICK_AXIS_MIN);
    SDL_JoystickSetVirtualButton(joystick, SDL_CONTROLLER_BUTTON_A, 1);
    window.next_frame();
    CHECK(pad.left_stick.x == 0);
    CHECK(pad.right_stick.y == doctest::Approx(-1));
    CHECK(pad.buttons.pressed(PadButton::south));

    SDL_JoystickClose(joystick);
    SDL_JoystickDetachVirtual(device);
    window.next_frame();
    CHECK(pad.right_stick.y == 0);
    CHECK_FALSE(pad.buttons.held(PadButton::south));
}

}  // namespace
}  // namespace rr::test
