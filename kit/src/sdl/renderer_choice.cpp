#include "sdl/renderer_choice.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace rr::sdl {
namespace {

bool emulates_opengl(SDL_Renderer& renderer) {
    constexpr unsigned gl_renderer = 0x1F01;
    constexpr std::array<std::string_view, 2> emulators{"llvmpipe", "softpipe"};
    SDL_RendererInfo info{};
    if (SDL_GetRendererInfo(&renderer, &info) != 0 || !std::string_view(info.name).starts_with("opengl")) {
        return false;
    }
    const auto get_string = std::bit_cast<const char* (*)(unsigned)>(SDL_GL_GetProcAddress("glGetString"));
    const char* device = get_string != nullptr ? get_string(gl_renderer) : nullptr;
    return device != nullptr && std::ranges::any_of(emulators, [&](std::string_view emulator) {
               return std::string_view(device).starts_with(emulator);
           });
}

}  // namespace

Handle<SDL_Renderer> fastest_renderer(SDL_Window& window) {
    const auto create = [&](Uint32 flags) {
        return own(SDL_CreateRenderer(&window, -1, flags | SDL_RENDERER_TARGETTEXTURE), "draw in the window");
    };
    Handle<SDL_Renderer> renderer = create(SDL_RENDERER_PRESENTVSYNC);
    // Of the systems with such emulators, only X11 gives SDL a window's pixels without OpenGL.
    const bool free_to_choose = SDL_GetHint(SDL_HINT_RENDER_DRIVER) == nullptr &&
                                std::string_view(SDL_GetCurrentVideoDriver()) == "x11";
    if (!free_to_choose || !emulates_opengl(*renderer)) {
        return renderer;
    }
    renderer.reset();
    SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    return create(SDL_RENDERER_SOFTWARE);
}

}  // namespace rr::sdl
