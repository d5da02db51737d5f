#include <algorithm>
#include <iterator>
#include <string>
#include <system_error>

#include <fmt/format.h>

#include <retroraster/assets/png.hpp>
#include <retroraster/core/file.hpp>

#include "app/show.hpp"
#include "common/timing.hpp"

namespace gallery {
namespace {

using rr::Corner;
using rr::Key;
using rr::PadButton;

constexpr std::string_view key_help =
    "WASD  fly         QE  down, up\n"
    "Drag  look        T   tour\n"
    "Space pause       N   one step\n"
    "P     screenshot  V   next view\n"
    "F11   fullscreen  H   hide this\n"
    "Esc   quit";

constexpr std::string_view switch_keys = "1234567890";
constexpr float notice_seconds = 4;
/// The help shows by itself for this long, and from then on when asked for.
constexpr float greeting_seconds = 8;

enum class Captions : std::uint8_t { all, brief, none };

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

/// The usual window, grown to a whole multiple of the scene's own frame, so that its pixels are all one size.
rr::Size window_size(const SceneInfo& info) {
    const int times = (rr::WindowSettings{}.size.height + info.size.height - 1) / info.size.height;
    return {info.size.width * times, info.size.height * times};
}

class Viewer {
public:
    explicit Viewer(Show& show)
        : show_(show),
          window_({.title = fmt::format("retroraster: {}", show.info.name), .size = window_size(show.info)}),
          pilot_(show.info.airspace),
          time_(show.start_time),
          recording_(!show.record.empty()) {}

    void run() {
        if (recording_) {
            show_.scene->start_recording();
        }
        while (window_.next_frame(idle() ? rr::Pace::on_input : rr::Pace::steady) &&
               !window_.input().keys.pressed(Key::escape)) {
            read_commands();
            move_on();
            if (stale_) {
                draw();
            }
            const Picture picture = show_.scene->picture(view_);
            if (window_.input().keys.pressed(Key::p) || window_.input().keys.pressed(Key::f12)) {
                save_screenshot(picture);
            }
            update_captions();
            window_.present(picture.pixels, picture.aspect);
        }
        finish_recording();
    }

private:
    [[nodiscard]] bool idle() const { return paused_ && !pilot_.moving() && notice_left_ <= 0; }

    void read_commands() {
        const rr::Input& input = window_.input();
        const auto pressed = [&](Key key, PadButton button) {
            return input.keys.pressed(key) || input.gamepad.buttons.pressed(button);
        };
        if (pressed(Key::space, PadButton::start)) {
            paused_ = !paused_;
        }
        if (input.keys.typed(Key::n) || input.gamepad.buttons.pressed(PadButton::right_shoulder)) {
            paused_ = true;
            pass_time(step_seconds);
        }
        if (pressed(Key::t, PadButton::north)) {
            pilot_.resume_tour();
        }
        if (pressed(Key::v, PadButton::west)) {
            view_ = (view_ + 1) % static_cast<int>(show_.info.views.size());
        }
        if (pressed(Key::h, PadButton::select)) {
            captions_ = captions_ == Captions::all ? Captions::none : Captions::all;
            greeting_left_ = 0;
        }
        for (int index = 0; index < keyed_switches(); ++index) {
            if (input.keys.pressed(static_cast<Key>(static_cast<int>(Key::digit1) + index))) {
                toggle(show_.info.switches[index]);
            }
        }
    }

    [[nodiscard]] int keyed_switches() const {
        return static_cast<int>(std::min(show_.info.switches.size(), switch_keys.size()));
    }

    void toggle(const Switch& which) {
        const bool on = !show_.settings.on(which.name);
        show_.settings.turn(which.name, on);
        stale_ = true;
        notify(fmt::format("{} {}", which.name, on ? "on" : "off"));
    }

    void pass_time(double seconds) {
        time_ += seconds;
        stale_ = true;
    }

    void move_on() {
        const float elapsed = window_.elapsed();
        if (!paused_) {
            pass_time(elapsed);
        }
        const Pose before = pilot_.pose();
        pilot_.update(window_.input(), show_.scene->tour(time_), elapsed);
        stale_ = stale_ || pilot_.pose() != before;

        notice_left_ -= elapsed;
        if (greeting_left_ > 0) {
            greeting_left_ -= elapsed;
            captions_ = greeting_left_ > 0 ? Captions::all : Captions::brief;
        }
    }

    void draw() {
        const double ms = rr::cli::time_ms([&] { show_.scene->draw(time_, pilot_.pose(), show_.settings); });
        // Smoothed, so that it can be read.
        frame_ms_ = frames_ == 0 ? ms : frame_ms_ + (ms - frame_ms_) * 0.05;
        stale_ = false;
        if (++frames_ == show_.info.max_recorded_frames) {
            finish_recording();
        }
    }

    void finish_recording() {
        if (recording_) {
            recording_ = false;
            show_.scene->save_recording(show_.record);
            announce(fmt::format("recorded {} frames to {}", frames_, rr::path_text(show_.record)));
        }
    }

    void save_screenshot(const Picture& picture) {
        try {
            const std::filesystem::path path = unused_screenshot_path(show_.info.name);
            rr::save_png(path, picture.pixels);
            announce(fmt::format("saved {}", rr::path_text(path)));
        } catch (const rr::Error& error) {
            announce(error.what());
        }
    }

    void notify(std::string text) {
        notice_ = std::move(text);
        notice_left_ = notice_seconds;
    }

    void announce(std::string text) {
        fmt::print("{}\n", text);
        notify(std::move(text));
    }

    void update_captions() {
        const auto out = std::back_inserter(text_);
        text_.clear();
        if (captions_ != Captions::none) {
            fmt::format_to(out, "{:.2f} ms  {}  {}{}{}{}", frame_ms_, show_.info.views[view_],
                           pilot_.touring() ? "tour" : "flying", paused_ ? "  paused" : "",
                           recording_ ? "  recording" : "", captions_ == Captions::brief ? "  H: help" : "");
        }
        if (notice_left_ > 0) {
            fmt::format_to(out, "{}{}", text_.empty() ? "" : "\n", notice_);
        }
        window_.set_caption(Corner::top_left, text_);

        const bool help = captions_ == Captions::all;
        text_.clear();
        for (int index = 0; help && index < keyed_switches(); ++index) {
            const std::string_view name = show_.info.switches[index].name;
            fmt::format_to(out, "{} [{}] {}\n", switch_keys[index], show_.settings.on(name) ? 'x' : ' ',
                           name);
        }
        window_.set_caption(Corner::bottom_right, text_);
        window_.set_caption(Corner::bottom_left, help ? key_help : "");
    }

    Show& show_;
    rr::Window window_;
    Pilot pilot_;
    double time_;
    bool recording_;
    bool paused_ = false;
    bool stale_ = true;  ///< Whether something changed since the last frame was drawn.
    int view_ = 0;
    std::int64_t frames_ = 0;
    double frame_ms_ = 0;
    Captions captions_ = Captions::all;
    float greeting_left_ = greeting_seconds;
    std::string notice_;
    float notice_left_ = 0;
    std::string text_;  ///< Kept between frames for its capacity.
};

}  // namespace

void show_in_window(Show& show) {
    Viewer(show).run();
}

}  // namespace gallery
