#include <retroraster/sdl/window.hpp>

#include <algorithm>
#include <chrono>
#include <thread>

#include "sdl/handles.hpp"
#include "sdl/input_reader.hpp"
#include "sdl/presenter.hpp"

namespace rr {
namespace {

using Clock = std::chrono::steady_clock;

constexpr int max_frames_per_second = 1000;
constexpr int max_periods_per_frame = 4;
constexpr std::chrono::seconds longest_idle{1};
constexpr int widest_margin = 65535;

Clock::duration frame_period(int frames_per_second) {
    if (frames_per_second < 1 || frames_per_second > max_frames_per_second) {
        fail("a window cannot run at {} frames_per_second; use 1 to {}", frames_per_second,
             max_frames_per_second);
    }
    return Clock::duration(std::chrono::seconds(1)) / frames_per_second;
}

/// SDL's drivers in its own order, less those whose windows nobody can see: with no display it would fall
/// back to one of them. Wayland is left out where it cannot work, because it prints a complaint.
std::string visible_drivers() {
    const bool wayland = SDL_getenv("XDG_RUNTIME_DIR") != nullptr || SDL_getenv("WAYLAND_DISPLAY") != nullptr;
    std::string names;
    for (int index = 0; index < SDL_GetNumVideoDrivers(); ++index) {
        const std::string_view name = SDL_GetVideoDriver(index);
        if (name != "offscreen" && name != "dummy" && name != "evdev" && (wayland || name != "wayland")) {
            names.append(names.empty() ? "" : ",").append(name);
        }
    }
    return names;
}

sdl::Subsystem start_video() {
    const char* chosen = SDL_GetHint(SDL_HINT_VIDEODRIVER);
    if (chosen == nullptr || *chosen == '\0') {
        SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, visible_drivers().c_str(), SDL_HINT_OVERRIDE);
    }
    return sdl::Subsystem(SDL_INIT_VIDEO);
}

sdl::Handle<SDL_Window> open_window(const sdl::Subsystem& video, const WindowSettings& settings) {
    if (settings.size.empty()) {
        fail("a window's size cannot be {}x{}; both sides must be positive", settings.size.width,
             settings.size.height);
    }
    if (!video.running()) {
        fail("cannot open a window: there is no display; run this on a desktop, or set DISPLAY");
    }
    Size size = settings.size;
    SDL_Rect screen{};
    if (SDL_GetDisplayUsableBounds(0, &screen) == 0 && (size.width > screen.w || size.height > screen.h)) {
        size = letterbox({screen.w * 9 / 10, screen.h * 9 / 10}, size).size();
    }
    const Uint32 flags = SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI |
                         (settings.fullscreen ? Uint32{SDL_WINDOW_FULLSCREEN_DESKTOP} : 0);
    return sdl::own(SDL_CreateWindow(settings.title.c_str(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                     size.width, size.height, flags),
                    "open a window");
}

bool asks_for_fullscreen(const Buttons<Key>& keys) {
    return keys.pressed(Key::f11) ||
           (keys.pressed(Key::enter) && (keys.held(Key::left_alt) || keys.held(Key::right_alt)));
}

bool lets_go(const SDL_Event& event) {
    return event.type == SDL_KEYUP || event.type == SDL_MOUSEBUTTONUP || event.type == SDL_CONTROLLERBUTTONUP;
}

}  // namespace

struct Window::Parts {
    explicit Parts(const WindowSettings& settings)
        : period(frame_period(settings.frames_per_second)),
          window(open_window(video, settings)),
          presenter(window.get()) {}

    /// Sleeps to the next tick of a fixed grid, so that late wake-ups do not add up, and skips missed ticks.
    void wait_for_tick() {
        const auto missed = std::max<Clock::rep>((Clock::now() - due) / period, 0);
        std::this_thread::sleep_until(due);
        due += period * (missed + 1);
        elapsed = period * std::min<Clock::rep>(missed + 1, max_periods_per_frame);
    }

    /// Looks once a tick. SDL's own wait looks every millisecond while a gamepad is plugged in.
    void wait_for_event() {
        const Clock::time_point latest = Clock::now() + longest_idle;
        do {
            wait_for_tick();
            SDL_PumpEvents();
        } while (SDL_HasEvents(SDL_FIRSTEVENT, SDL_LASTEVENT) == SDL_FALSE && due < latest);
        elapsed = period;
    }

    void read_events() {
        reader.begin_frame();
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
            const bool taken = overlay != nullptr && overlay->take(event);
            if (event.type == SDL_QUIT) {
                closed = true;
            } else if (event.type == SDL_RENDER_DEVICE_RESET) {
                presenter.forget_textures();
            } else if (!taken || lets_go(event)) {
                reader.handle(event);
            }
        }
        Point mouse;
        SDL_GetMouseState(&mouse.x, &mouse.y);
        reader.end_frame(presenter.to_picture(mouse));
    }

    Clock::duration period;
    sdl::Subsystem video = start_video();
    sdl::Handle<SDL_Window> window;
    sdl::Presenter presenter;
    sdl::InputReader reader;
    Overlay* overlay = nullptr;
    Clock::time_point due = Clock::now();
    Clock::duration elapsed = period;
    bool closed = false;
};

Window::Window(const WindowSettings& settings) : parts_(std::make_unique<Parts>(settings)) {}
Window::Window(Window&& other) noexcept = default;
Window& Window::operator=(Window&& other) noexcept = default;
Window::~Window() = default;

bool Window::next_frame(Pace pace) {
    if (pace == Pace::steady) {
        parts_->wait_for_tick();
    } else {
        parts_->wait_for_event();
    }
    parts_->read_events();
    if (asks_for_fullscreen(input().keys)) {
        set_fullscreen(!fullscreen());
    }
    return !parts_->closed;
}

const Input& Window::input() const {
    return parts_->reader.input();
}

float Window::elapsed() const {
    return std::chrono::duration<float>(parts_->elapsed).count();
}

void Window::set_caption(Corner corner, std::string_view text) {
    parts_->presenter.set_caption(corner, text);
}

void Window::present(ImageView<const Rgba8> picture, Aspect aspect) {
    parts_->presenter.present(picture, aspect, parts_->overlay);
}

void Window::set_overlay(Overlay* overlay) {
    parts_->overlay = overlay;
}

void Window::set_margins(const Margins& margins) {
    for (const int margin : {margins.left, margins.top, margins.right, margins.bottom}) {
        if (margin < 0 || margin > widest_margin) {
            fail("a window's margin cannot be {}; use 0 to {} pixels", margin, widest_margin);
        }
    }
    parts_->presenter.set_margins(margins);
}

SDL_Window& Window::sdl_window() {
    return *parts_->window;
}

void Window::set_title(const std::string& title) {
    SDL_SetWindowTitle(parts_->window.get(), title.c_str());
}

void Window::set_fullscreen(bool fullscreen) {
    SDL_SetWindowFullscreen(parts_->window.get(), fullscreen ? Uint32{SDL_WINDOW_FULLSCREEN_DESKTOP} : 0);
}

bool Window::fullscreen() const {
    return (SDL_GetWindowFlags(parts_->window.get()) & SDL_WINDOW_FULLSCREEN) != 0;
}

}  // namespace rr
