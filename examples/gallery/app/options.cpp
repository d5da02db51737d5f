#include "app/options.hpp"

#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "frame/scene.hpp"

namespace gallery {
namespace {

constexpr int max_frames = 1'000'000;
constexpr int max_draws = 1'000'000;

std::string range_text(const Parameter& parameter) {
    if (parameter.choices.empty()) {
        return fmt::format("{} to {}, default {}", parameter.least, parameter.most, parameter.initial);
    }
    return fmt::format("{}; default {}", fmt::join(parameter.choices, ", "),
                       parameter.choices[static_cast<std::size_t>(parameter.initial)]);
}

std::string describe_settings() {
    std::string text;
    for (const SceneInfo& info : all_scenes()) {
        text += fmt::format("Parameters of {}:\n", info.name);
        for (const Parameter& parameter : info.parameters) {
            text +=
                fmt::format("  {:<28}{} ({})\n", parameter.name, parameter.summary, range_text(parameter));
        }
        std::string heading = fmt::format("Switches of {} that start off:\n", info.name);
        for (const Switch& which : info.switches) {
            if (!which.initial) {
                text += fmt::format("{}  {:<28}{}\n", std::exchange(heading, {}), which.name, which.summary);
            }
        }
    }
    return text;
}

}  // namespace

Options read_options(rr::cli::CommandLine& command_line) {
    Options options;
    CLI::App& app = command_line.options();
    app.add_option("SCENE", options.scene, fmt::format("The scene (default: {})", all_scenes().front().name));
    app.add_flag("--list", options.list, "List the scenes, or the switches that are on in SCENE");
    app.add_option("--size", options.size, "The frame's size in pixels")->option_text("WxH");
    app.add_option("--off", options.off, "Turn switches off")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->option_text("NAME,...");
    app.add_option("--on", options.on, "Turn switches on, such as split-screen")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->option_text("NAME,...");
    app.add_option("--set", options.set, "Set a parameter; may be repeated")
        ->allow_extra_args(false)
        ->option_text("NAME=VALUE");
    app.add_option("--weather", options.weather,
                   "Follow the forecast of weather files, and reload them when they change")
        ->option_text("FILE...");
    app.add_option("--start", options.start, "Begin this far into the scene")->option_text("SECONDS");
    app.add_option("--frames", options.frames, "Draw N steps of 1/60 s with no window, and time them")
        ->check(CLI::Range(1, max_frames))
        ->option_text("N");
    app.add_option("--out", options.out, "Save the last frame, with no window")->option_text("FILE.png");
    app.add_flag("--still", options.still, "Let the atmosphere converge fully in the saved frame")
        ->needs("--out");
    app.add_option("--pixel", options.pixel,
                   "Print the draws that touched a pixel of the last frame, with no window")
        ->option_text("X,Y");
    app.add_option("--record", options.record, "Record the frames for `retroraster replay`")
        ->option_text("FILE");
    app.add_option("--view", options.view, "Show or save another view, such as wireframe, alpha or depth")
        ->option_text("NAME");
    app.add_option("--camera", options.camera, "Look from one point at another, in place of the tour")
        ->delimiter(',')
        ->expected(6)
        ->allow_extra_args(false)
        ->option_text("X,Y,Z,X,Y,Z");
    app.add_flag("--freeze", options.freeze, "Leave the effects with the tour's camera at --start");
    app.add_flag("--no-filtering", options.unfiltered, "Read every texture at its nearest texel");
    app.add_option("--draws", options.draws, "Stop each frame after N draws")
        ->check(CLI::Range(0, max_draws))
        ->option_text("N");
    app.add_flag("--passes", options.passes, "Print the last frame's passes, with no window");
    rr::cli::add_execution_options(app, options.execution);
    app.footer(describe_settings());
    command_line.parse();
    return options;
}

}  // namespace gallery
