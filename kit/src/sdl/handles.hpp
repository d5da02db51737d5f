#pragma once

#include <memory>
#include <string_view>

#include <SDL.h>

#include <retroraster/fail.hpp>

static_assert(SDL_VERSION_ATLEAST(2, 0, 22), "retroraster::sdl needs SDL 2.0.22 or later");

namespace rr::sdl {

struct Destroy {
    void operator()(SDL_Window* window) const { SDL_DestroyWindow(window); }
    void operator()(SDL_Renderer* renderer) const { SDL_DestroyRenderer(renderer); }
    void operator()(SDL_Texture* texture) const { SDL_DestroyTexture(texture); }
    void operator()(SDL_GameController* pad) const { SDL_GameControllerClose(pad); }
};

template <typename Object>
using Handle = std::unique_ptr<Object, Destroy>;

/// Takes over what an SDL call made, or throws Error with SDL's reason for failing to `action`.
template <typename Object>
Handle<Object> own(Object* object, std::string_view action) {
    if (object == nullptr) {
        fail("cannot {}: {}", action, SDL_GetError());
    }
    return Handle<Object>(object);
}

/// Keeps parts of SDL running. SDL counts their users, so a host's own use of it is not disturbed.
class Subsystem {
public:
    explicit Subsystem(Uint32 flags) : flags_(SDL_InitSubSystem(flags) == 0 ? flags : 0) {}
    Subsystem(const Subsystem&) = delete;
    Subsystem& operator=(const Subsystem&) = delete;
    ~Subsystem() { SDL_QuitSubSystem(flags_); }

    [[nodiscard]] bool running() const { return flags_ != 0; }

private:
    Uint32 flags_;
};

}  // namespace rr::sdl
