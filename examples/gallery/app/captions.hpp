#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include <retroraster/sdl/window.hpp>

#include "frame/session.hpp"

namespace gallery {

/// The text in the window's corners: the status, notices and help.
class Captions {
public:
    /// `session` must outlive it.
    explicit Captions(const Session& session) : session_(session) {}

    void toggle_help();
    /// Shows `text` for a few seconds.
    void notify(std::string text);
    [[nodiscard]] bool has_notice() const { return notice_left_ > 0; }

    /// Once a frame.
    void show(rr::Window& window, bool panel_shown);

private:
    enum class Amount : std::uint8_t { all, brief, none };

    /// The help shows by itself for this long, and from then on when asked for.
    static constexpr float greeting_seconds = 8;

    std::string_view status();
    std::string_view keys();
    std::string_view keyed_switches();
    void describe_inspection();
    [[nodiscard]] std::string_view camera_state() const;

    const Session& session_;
    Amount amount_ = Amount::all;
    float greeting_left_ = greeting_seconds;
    std::string notice_;
    float notice_left_ = 0;
    std::string text_;  ///< Kept between frames for its capacity.
};

}  // namespace gallery
