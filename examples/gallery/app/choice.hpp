#pragma once

// Checks the options against their scene. Both calls throw rr::cli::UsageError.

#include <string>

#include "app/options.hpp"
#include "frame/session.hpp"

namespace gallery {

Show choose(const Options& options);

/// The value of --pixel.
rr::Point parse_pixel(const std::string& text, rr::Size frame);

}  // namespace gallery
