#include "app/captions.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include <fmt/format.h>

namespace gallery {
namespace {

using rr::Corner;

constexpr std::string_view key_help =
    "WASD  fly         QE  down, up\n"
    "Drag  look        T   tour\n"
    "Enter pause       N   one step\n"
    "P     screenshot  V   next view\n"
    "F11   fullscreen  H   hide this\n"
    "Tab   panel       Esc quit";

constexpr std::string_view inspection_help =
    "B     filtering   F   freeze\n"
    ", .   one draw    [ ] one pass\n"
    "/     every draw\n";

constexpr float notice_seconds = 4;

}  // namespace

void Captions::toggle_help() {
    amount_ = amount_ == Amount::all ? Amount::none : Amount::all;
    greeting_left_ = 0;
}

void Captions::notify(std::string text) {
    notice_ = std::move(text);
    notice_left_ = notice_seconds;
}

void Captions::show(rr::Window& window, bool panel_shown) {
    notice_left_ -= window.elapsed();
    if (greeting_left_ > 0) {
        greeting_left_ -= window.elapsed();
        amount_ = greeting_left_ > 0 ? Amount::all : Amount::brief;
    }
    window.set_caption(Corner::top_left, status());
    const bool help = amount_ == Amount::all;
    window.set_caption(Corner::bottom_left, help ? keys() : "");
    window.set_caption(Corner::bottom_right, help && !panel_shown ? keyed_switches() : "");
}

std::string_view Captions::keys() {
    const SceneInfo& info = session_.info();
    text_.clear();
    if (!info.play_help.empty() && !session_.inspector.frozen) {
        text_.append(info.play_help).append("\n");
    }
    // A character takes the keys that fly.
    const std::size_t skipped = text_.empty() ? 0 : key_help.find('\n') + 1;
    return text_.append(info.inspectable ? inspection_help : "").append(key_help.substr(skipped));
}

std::string_view Captions::camera_state() const {
    if (session_.playing()) {
        return "playing";
    }
    return session_.pilot().touring() ? "tour" : "flying";
}

void Captions::describe_inspection() {
    const Inspector& inspector = session_.inspector;
    text_.append(inspector.frozen ? "\ncamera frozen" : "")
        .append(inspector.filtering ? "" : "\nno filtering");
    if (inspector.draw_limit) {
        const std::size_t shown = session_.draws_shown();
        const std::span runs = session_.report().draw_runs();
        const auto run = std::ranges::lower_bound(runs, shown, {}, &DrawRun::end);
        fmt::format_to(std::back_inserter(text_), "\ndraw {} of {}  {}", shown,
                       session_.report().draw_count(), shown == 0 ? "" : run->pass);
    }
}

std::string_view Captions::status() {
    const auto out = std::back_inserter(text_);
    text_.clear();
    if (amount_ != Amount::none) {
        fmt::format_to(out, "{:.2f} ms  {}  {}{}{}{}", session_.frame_milliseconds(),
                       session_.info().views[session_.inspector.view].name, camera_state(),
                       session_.paused ? "  paused" : "", session_.recording() ? "  recording" : "",
                       amount_ == Amount::brief ? "  H: help" : "");
        describe_inspection();
    }
    if (notice_left_ > 0) {
        fmt::format_to(out, "{}{}", text_.empty() ? "" : "\n", notice_);
    }
    return text_;
}

std::string_view Captions::keyed_switches() {
    const std::span switches = session_.info().switches;
    text_.clear();
    for (std::size_t index = 0; index < switches.size(); ++index) {
        if (const char key = key_of_switch(switches, index); key != 0) {
            const std::string_view name = switches[index].name;
            fmt::format_to(std::back_inserter(text_), "{} [{}] {}\n", key,
                           session_.settings().on(name) ? 'x' : ' ', name);
        }
    }
    return text_;
}

}  // namespace gallery
