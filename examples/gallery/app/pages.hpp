#pragma once

// What the panel's tabs hold.

#include <functional>

#include "frame/session.hpp"

namespace gallery::ui {

/// The switches and parameters, by group. `toggle` is called with a switch that the user clicks.
void settings_page(Session& session, const std::function<void(const Switch&)>& toggle);
/// The time of each pass, and the scene's counts.
void statistics_page(const Session& session);
/// Filtering, the frozen camera, and stepping through the draws.
void inspect_page(Session& session);
/// The watched pixel's history.
void pixel_page(Session& session);

}  // namespace gallery::ui
