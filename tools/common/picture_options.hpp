#pragma once

// The options that choose what draws a picture, and how large.

#include <optional>
#include <string>
#include <utility>

#include <retroraster/kit/renderer.hpp>

#include "common/program.hpp"

namespace rr::cli {

/// Adds --console, which writes to `console`.
inline void add_console_option(CLI::App& options, Console& console) {
    const auto set = [&console](const std::string& name) {
        console = name == "gx" ? Console::gx : Console::psx;
    };
    options.add_option_function<std::string>("--console", set, "The console that draws it (default: psx)")
        ->transform(CLI::IsMember({"psx", "gx"}, CLI::ignore_case))
        ->option_text("psx|gx");
}

/// Adds --size, which writes to `size`.
inline void add_size_option(CLI::App& options, std::optional<Size>& size) {
    using Sides = std::pair<int, int>;
    const auto set = [&size](const Sides& sides) { size = Size{sides.first, sides.second}; };
    options.add_option_function<Sides>("--size", set, "In pixels (default: 320x240, or 640x480 on gx)")
        ->delimiter('x')
        ->check(CLI::Range(1, max_frame_side))
        ->option_text("WxH");
}

}  // namespace rr::cli
