#pragma once

#include "frame/session.hpp"

namespace gallery {

/// Plays `show` in a window until the user closes it.
void show_in_window(const Show& show);

}  // namespace gallery
