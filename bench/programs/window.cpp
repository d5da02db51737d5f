// Showing a picture in a window, and what a paused window costs.

#include <array>
#include <ctime>
#include <memory>

#include <SDL.h>
#include <fmt/format.h>

#include <retroraster/core/error.hpp>
#include <retroraster/sdl/window.hpp>

#include "common/timing.hpp"
#include "harness/bench.hpp"

namespace rr::bench {
namespace {

struct Showing {
    Size picture;
    Size window;
};

constexpr auto showings = std::to_array<Showing>({{{160, 120}, {960, 720}},
                                                  {{640, 480}, {960, 720}},
                                                  {{320, 240}, {1440, 1080}},
                                                  {{1920, 1080}, {1920, 1080}},
                                                  {{3840, 2160}, {1920, 1080}}});

/// On the display if there is one, and otherwise in memory.
Window captioned_window(Bench& bench, Size size) {
    SDL_SetHint(SDL_HINT_RENDER_VSYNC, "0");
    const auto open = [&] {
        Window window({.title = "retroraster-bench", .size = size});
        window.set_caption(Corner::top_left, "paused");
        window.next_frame();
        bench.note(
            fmt::format("the window's rows are with SDL's driver \"{}\"", SDL_GetCurrentVideoDriver()));
        return window;
    };
    try {
        return open();
    } catch (const Error&) {
        SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "dummy", SDL_HINT_OVERRIDE);
        return open();
    }
}

void measure_pause(Bench& bench) {
    constexpr int wakings = 2;
    Window window = captioned_window(bench, {960, 720});
    const Image<Rgba8> picture({640, 480});
    const auto show = [&] {
        window.present(picture);
        window.next_frame(Pace::on_input);
    };
    show();
    const std::clock_t before = std::clock();
    const double wall_ms = cli::time_ms([&] {
        for (int waking = 0; waking < wakings; ++waking) {
            show();
        }
    });
    const double busy_ms = 1000.0 * static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC;
    bench.note(fmt::format("window/paused: {:.2f}% of a core", 100 * busy_ms / wall_ms));
}

void measure_window(Bench& bench) {
    for (const Showing& showing : showings) {
        const std::string name =
            fmt::format("present/{}x{}_in_{}x{}", showing.picture.width, showing.picture.height,
                        showing.window.width, showing.window.height);
        bench.measure(name, Threads::one, [&](const Execution&) {
            const auto window = std::make_shared<Window>(captioned_window(bench, showing.window));
            const auto picture = std::make_shared<Image<Rgba8>>(showing.picture);
            return Contest{.ours = {.run = [=] { window->present(*picture); }}};
        });
    }
    if (bench.wants("paused") && bench.settings().rounds > 1) {
        measure_pause(bench);
    }
}

const Group window_group{"window", measure_window};

}  // namespace
}  // namespace rr::bench
