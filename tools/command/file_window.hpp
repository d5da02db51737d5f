#pragma once

#include <filesystem>

#include <retroraster/sdl/window.hpp>

namespace rr::cli {

/// A window that is named for `file`. Throws Error, pointing to --out, if there is no display.
Window open_file_window(const std::filesystem::path& file);

}  // namespace rr::cli
