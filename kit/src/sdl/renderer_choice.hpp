#pragma once

#include "sdl/handles.hpp"

namespace rr::sdl {

/// SDL's own choice, unless that is OpenGL without a graphics card, as in virtual machines and on remote
/// desktops. Showing a frame would then cost more than drawing it, so the processor writes the window's
/// pixels directly.
Handle<SDL_Renderer> fastest_renderer(SDL_Window& window);

}  // namespace rr::sdl
