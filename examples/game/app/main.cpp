// Lantern Cove. rules/ plays the game, art/ makes its meshes and textures, and draw/ puts the two in a scene.

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include <fmt/format.h>

#include <retroraster/assets/png.hpp>
#include <retroraster/kit/renderer.hpp>
#include <retroraster/sdl/window.hpp>

#include "common/check_output.hpp"
#include "common/picture_options.hpp"
#include "common/timing.hpp"
#include "draw/stage.hpp"
#include "rules/autopilot.hpp"

namespace game {
namespace {

struct Options {
    rr::Console console = rr::Console::psx;
    rr::RendererDescription renderer{.keep_depth = true};  // Rain needs to know what hides it.
    std::optional<std::string> weather;
    bool demo = false;
    std::optional<int> frames;
    std::optional<std::string> out;
};

Options read_options(rr::cli::CommandLine& command_line) {
    Options options;
    CLI::App& app = command_line.options();
    rr::cli::add_console_option(app, options.console);
    rr::cli::add_size_option(app, options.renderer.size);
    app.add_option("--weather", options.weather, "Keep to one weather, and not to the forecast")
        ->check(CLI::IsMember(std::vector<std::string>(Skies::kinds.begin(), Skies::kinds.end())))
        ->option_text("fair|rain|storm");
    app.add_flag("--demo", options.demo, "Watch the scripted play-through");
    app.add_option("--frames", options.frames,
                   "Draw N steps of the play-through with no window, and time them")
        ->check(CLI::Range(1, 1'000'000))
        ->option_text("N");
    app.add_option("--out", options.out, "Save the last frame, with no window")->option_text("FILE.png");
    rr::cli::add_execution_options(app, options.renderer.execution);
    app.footer(
        "WASD or the arrows run, Space jumps, Q and E look, R changes the weather,\n"
        "Tab swaps console, Escape quits.");
    command_line.parse();
    if (options.out) {
        rr::cli::check_output("--out", *options.out, ".png");
    }
    return options;
}

void play_in_window(const Options& options) {
    rr::Window window({.title = "Lantern Cove"});
    const Level level = lantern_cove();
    Game game(level);
    Stage stage(level, options.renderer.execution);
    if (options.weather) {
        stage.skies.hold(*options.weather);
    }
    Autopilot autopilot;
    rr::Console console = options.console;
    auto renderer = rr::make_renderer(console, options.renderer);
    float unplayed = 0;  // Seconds.
    while (window.next_frame()) {
        Controls controls = read_controls(window.input());
        if (controls.quit) {
            break;
        }
        if (controls.swap_console) {
            console = console == rr::Console::psx ? rr::Console::gx : rr::Console::psx;
            renderer = rr::make_renderer(console, options.renderer);
        }
        if (controls.change_weather) {
            stage.skies.change();
        }
        // A slow frame takes several steps, and a press counts in the first only.
        unplayed += window.elapsed();
        do {
            game.step(options.demo ? read_controls(autopilot.play(game)) : controls);
            stage.step(game);
            controls.jump = controls.start = false;
            unplayed -= step_seconds;
        } while (unplayed >= step_seconds);
        window.present(stage.draw(game, *renderer, console), renderer->aspect());
    }
}

void play_unseen(const Options& options) {
    const Level level = lantern_cove();
    Game game(level);
    Stage stage(level, options.renderer.execution);
    if (options.weather) {
        stage.skies.hold(*options.weather);
    }
    Autopilot autopilot;
    const auto renderer = rr::make_renderer(options.console, options.renderer);
    rr::ImageView<const rr::Rgba8> picture;
    std::vector<double> times(options.frames.value_or(1));
    for (double& time : times) {
        time = rr::cli::time_ms([&] {
            game.step(read_controls(autopilot.play(game)));
            stage.step(game);
            picture = stage.draw(game, *renderer, options.console);
        });
    }
    if (options.out) {
        rr::save_png(*options.out, picture);
    }
    std::ranges::sort(times);
    fmt::print("{} of {} stars{}\n{} ms/frame\n", game.stars_found(), level.stars.size(),
               game.phase == Phase::won ? ", and won" : "", rr::cli::format_ms(times[times.size() / 2]));
}

int run(rr::cli::CommandLine& command_line) {
    const Options options = read_options(command_line);
    if (options.frames || options.out) {
        play_unseen(options);
    } else {
        play_in_window(options);
    }
    return 0;
}

}  // namespace
}  // namespace game

int main(int argc, char** argv) {
    return rr::cli::run_program({"retroraster-game", "Lantern Cove, a small game for either console."}, argc,
                                argv, game::run);
}
