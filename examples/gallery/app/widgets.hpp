#pragma once

// The panel's colours, and the few widgets that its pages share.

#include <string_view>

#include <imgui.h>

#include <retroraster/core/color.hpp>

namespace gallery::ui {

inline ImVec4 to_imgui(rr::Rgb8 color) {
    return {static_cast<float>(color.r) / 255, static_cast<float>(color.g) / 255,
            static_cast<float>(color.b) / 255, 1};
}

inline constexpr rr::Rgb8 ink = rr::Rgb8::from_hex(0xF0E8D6);
inline constexpr rr::Rgb8 faint = rr::Rgb8::from_hex(0x9A92AC);
inline constexpr rr::Rgb8 accent = rr::Rgb8::from_hex(0xFFB35C);
inline constexpr rr::Rgb8 warning = rr::Rgb8::from_hex(0xF4847A);

void apply_theme();

/// It wraps at the edge of the panel.
void text(std::string_view words, rr::Rgb8 color = ink);
/// Ends the present line with `words`, against the right edge.
void aside(std::string_view words, rr::Rgb8 color = faint);
/// Starts a line whose widget follows `name` and fills the rest.
void label(std::string_view name);

}  // namespace gallery::ui
