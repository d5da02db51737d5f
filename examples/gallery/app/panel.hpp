#pragma once

#include <array>
#include <functional>
#include <string>

#include "app/imgui_overlay.hpp"
#include "frame/session.hpp"

namespace gallery {

/// The controls beside the picture.
class Panel {
public:
    static constexpr int width = 320;  ///< In the overlay's dots.

    /// `complain` is told why the session refused a change.
    Panel(rr::Window& window, Session& session, std::function<void(std::string)> complain);

    /// Lays it out for the window's next present(), and does what the user asks of it.
    void update();
    /// Watches a pixel, and turns to its history.
    void pick(rr::Point pixel);
    [[nodiscard]] bool busy() const { return overlay_.busy(); }

    bool shown = true;

private:
    void choose_scene();
    void choose_size();
    void choose_view();
    void control_time();
    void show_pages();
    void attempt(const std::function<void()>& change) const;

    Session& session_;
    std::function<void(std::string)> complain_;
    ImGuiOverlay overlay_;
    std::array<int, 2> typed_size_{};
    bool just_picked_ = false;
};

}  // namespace gallery
