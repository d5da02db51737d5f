#include "app/viewer.hpp"

#include <cmath>
#include <string>
#include <system_error>

#include <fmt/format.h>

#include <retroraster/assets/png.hpp>
#include <retroraster/core/file.hpp>

#include "app/captions.hpp"
#include "app/panel.hpp"

namespace gallery {
namespace {

using rr::Key;
using rr::PadButton;

/// The points that the pointer may move between press and release, for a click and not a drag.
constexpr float click_slack = 4;

/// The first of NAME-001.png, NAME-002.png and so on that the working folder does not have.
std::filesystem::path unused_screenshot_path(std::string_view name) {
    for (int number = 1;; ++number) {
        std::filesystem::path path = fmt::format("{}-{:03}.png", name, number);
        std::error_code ignored;  // Writing will report a folder that cannot be read.
        if (!exists(symlink_status(path, ignored))) {
            return path;
        }
    }
}

/// The usual window, grown to a whole multiple of the scene's own frame, so that its pixels are all one size,
/// and by the panel.
rr::Size window_size(const SceneInfo& info) {
    const int times = (rr::WindowSettings{}.size.height + info.size.height - 1) / info.size.height;
    return {info.size.width * times + Panel::width, info.size.height * times};
}

std::string window_title(const SceneInfo& info) {
    return fmt::format("retroraster: {}", info.name);
}

/// The key that bears a capital letter or a digit.
Key key_for(char character) {
    const auto after = [](Key first, int count) { return static_cast<Key>(static_cast<int>(first) + count); };
    if (character >= 'A') {
        return after(Key::a, character - 'A');
    }
    return character == '0' ? Key::digit0 : after(Key::digit1, character - '1');
}

class Viewer {
public:
    explicit Viewer(const Show& show)
        : session_(show),
          window_({.title = window_title(*show.info), .size = window_size(*show.info)}),
          panel_(window_, session_, [this](std::string text) { captions_.notify(std::move(text)); }) {}

    void run() {
        while (window_.next_frame(idle() ? rr::Pace::on_input : rr::Pace::steady) &&
               !window_.input().keys.pressed(Key::escape)) {
            read_commands();
            read_switch_keys();
            if (session_.info().inspectable) {
                read_inspection_keys();
            }
            const rr::Input steering = read_pointer();
            update_panel();
            if (session_.reload_weather()) {
                announce(session_.weather_error().empty() ? "reloaded the weather"
                                                          : session_.weather_error());
            }
            session_.update(steering, window_.elapsed());
            if (session_.frames_drawn() == session_.info().max_recorded_frames) {
                finish_recording();
            }
            if (window_.input().keys.pressed(Key::p) || window_.input().keys.pressed(Key::f12)) {
                session_.converge();
                save_screenshot(session_.picture());
            }
            const Picture picture = session_.picture();
            captions_.show(window_, panel_.shown);
            window_.present(picture.pixels, picture.aspect);
        }
        finish_recording();
    }

private:
    [[nodiscard]] bool idle() const {
        return session_.at_rest() && !panel_.busy() && !captions_.has_notice();
    }

    void read_commands() {
        const rr::Input& input = window_.input();
        const auto pressed = [&](Key key, PadButton button) {
            return input.keys.pressed(key) || input.gamepad.buttons.pressed(button);
        };
        const bool jumps = session_.playing() && !session_.paused;
        const bool alt = input.keys.held(Key::left_alt) || input.keys.held(Key::right_alt);
        if ((pressed(Key::enter, PadButton::start) && !alt) || (input.keys.pressed(Key::space) && !jumps)) {
            session_.paused = !session_.paused;
        }
        if (input.keys.typed(Key::n) || input.gamepad.buttons.pressed(PadButton::right_shoulder)) {
            session_.step();
        }
        if (pressed(Key::t, PadButton::north)) {
            session_.resume_tour();
        }
        if (pressed(Key::v, PadButton::west)) {
            const auto count = static_cast<int>(session_.info().views.size());
            session_.inspector.view = (session_.inspector.view + (shifted() ? count - 1 : 1)) % count;
        }
        if (pressed(Key::h, PadButton::select)) {
            captions_.toggle_help();
        }
        if (pressed(Key::tab, PadButton::left_shoulder) && !input.keys.held(Key::left_alt)) {
            panel_.shown = !panel_.shown;
        }
    }

    [[nodiscard]] bool shifted() const {
        return window_.input().keys.held(Key::left_shift) || window_.input().keys.held(Key::right_shift);
    }

    void read_inspection_keys() {
        const auto& keys = window_.input().keys;
        Inspector& inspector = session_.inspector;
        if (keys.pressed(Key::b)) {
            inspector.filtering = !inspector.filtering;
        }
        if (keys.pressed(Key::f)) {
            session_.freeze(!inspector.frozen);
        }
        if (const int draws =
                static_cast<int>(keys.typed(Key::period)) - static_cast<int>(keys.typed(Key::comma));
            draws != 0) {
            // Going forwards from the whole frame starts it afresh.
            const int from = inspector.draw_limit || draws < 0 ? static_cast<int>(session_.draws_shown()) : 0;
            session_.show_draws(from + draws * (shifted() ? 10 : 1));
        }
        if (keys.typed(Key::left_bracket)) {
            session_.show_pass(true);
        }
        if (keys.typed(Key::right_bracket)) {
            inspector.draw_limit = inspector.draw_limit.value_or(0);
            session_.show_pass(false);
        }
        if (keys.pressed(Key::slash)) {
            inspector.draw_limit.reset();
        }
    }

    void read_switch_keys() {
        const rr::Input& input = window_.input();
        const std::span switches = session_.info().switches;
        for (std::size_t index = 0; index < switches.size(); ++index) {
            if (const char key = key_of_switch(switches, index);
                key != 0 && input.keys.pressed(key_for(key))) {
                toggle(switches[index]);
            }
        }
    }

    void toggle(const Switch& which) {
        try {
            session_.toggle(which);
            captions_.notify(
                fmt::format("{} {}", which.name, session_.settings().on(which.name) ? "on" : "off"));
        } catch (const rr::Error& error) {
            captions_.notify(error.what());
        }
    }

    /// Picks the pixel under a click. Returns the input for the pilot, without the slips of a clicking hand.
    rr::Input read_pointer() {
        rr::Input input = window_.input();
        rr::Mouse& mouse = input.mouse;
        if (mouse.buttons.pressed(rr::MouseButton::left)) {
            slack_left_ = click_slack;
        } else if (slack_left_ > 0) {
            slack_left_ -= std::abs(mouse.motion.x) + std::abs(mouse.motion.y);
        }
        if (slack_left_ > 0) {
            mouse.motion = {};
        }
        if (slack_left_ > 0 && !mouse.buttons.held(rr::MouseButton::left)) {
            slack_left_ = 0;
            if (panel_.shown && session_.info().views[session_.inspector.view].of_frame) {
                panel_.pick({static_cast<int>(std::floor(mouse.position.x)),
                             static_cast<int>(std::floor(mouse.position.y))});
            }
        }
        return input;
    }

    void update_panel() {
        const SceneInfo* before = &session_.info();
        panel_.update();
        if (&session_.info() != before) {
            window_.set_title(window_title(session_.info()));
        }
    }

    void finish_recording() {
        if (session_.recording()) {
            const std::filesystem::path path = session_.finish_recording();
            announce(fmt::format("recorded {} frames to {}", session_.frames_drawn(), rr::path_text(path)));
        }
    }

    void save_screenshot(const Picture& picture) {
        try {
            const std::filesystem::path path = unused_screenshot_path(session_.info().name);
            rr::save_png(path, picture.pixels);
            announce(fmt::format("saved {}", rr::path_text(path)));
        } catch (const rr::Error& error) {
            announce(error.what());
        }
    }

    void announce(std::string text) {
        fmt::print("{}\n", text);
        captions_.notify(std::move(text));
    }

    Session session_;
    rr::Window window_;
    Captions captions_{session_};
    Panel panel_;
    float slack_left_ = 0;  ///< Above 0 while a press may still be a click.
};

}  // namespace

void show_in_window(const Show& show) {
    Viewer(show).run();
}

}  // namespace gallery
