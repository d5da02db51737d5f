#include <algorithm>
#include <filesystem>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "command/commands.hpp"
#include "command/view/options.hpp"
#include "common/picture_options.hpp"
#include "common/program.hpp"

namespace rr::cli {
namespace {

constexpr int max_repeat = 1'000'000;

/// Paths pass through a string because CLI11 would read them from a stream, which stops at a space.
template <typename Path>
CLI::Option* add_path(CLI::App& command, const std::string& name, Path& path, const std::string& help) {
    const auto assign = [&path](const std::string& text) { path = std::filesystem::path(text); };
    return command.add_option_function<std::string>(name, assign, help)->type_name("");
}

CLI::App& add_replay(CLI::App& program, ReplayOptions& options) {
    CLI::App& command =
        *program.add_subcommand("replay", "Play a recording in a window, save its result or time it");
    add_path(command, "FILE", options.file, "A PlayStation GPU dump (.psxgpu) or a GameCube FIFO log (.dff)")
        ->required();
    add_path(command, "--out", options.out,
             "Save the final VRAM as .png or .raw, or a FIFO log's frames in a folder; no window")
        ->option_text("PATH");
    command.add_option("--repeat", options.repeat, "Time N replays and print the best; no window")
        ->check(CLI::Range(1, max_repeat))
        ->option_text("N");
    return command;
}

/// Unlike CLI11's own, it refuses NaN.
CLI::Validator between(int low, int high) {
    return {[=](const std::string& text) {
                double value = 0;
                const bool fits = CLI::detail::lexical_cast(text, value) && value >= low && value <= high;
                return fits ? std::string()
                            : fmt::format("{} is not a number from {} to {}", text, low, high);
            },
            ""};
}

/// Adds an option that names look switches and sets them to `value`.
void add_switches(CLI::App& command, const std::string& option, Look& look, bool value,
                  const std::string& help) {
    std::vector<std::string> names(look_switches.size());
    std::ranges::transform(look_switches, names.begin(), &LookSwitch::name);
    const auto set = [&look, value](const std::vector<std::string>& chosen) {
        for (const auto& [name, on] : look_switches) {
            look.*on = std::ranges::find(chosen, name) != chosen.end() ? value : look.*on;
        }
    };
    command.add_option_function<std::vector<std::string>>(option, set, help)
        ->delimiter(',')
        ->allow_extra_args(false)
        ->check(CLI::IsMember(names))
        ->option_text("NAME,...");
}

CLI::App& add_view(CLI::App& program, ViewOptions& options) {
    CLI::App& command = *program.add_subcommand("view", "Show a model or a picture as a console draws it");
    add_path(command, "MODEL", options.file, "A .gltf, .glb or .obj model, or a .png, .jpg or .tim picture")
        ->required();
    add_console_option(command, options.console);
    CLI::Option* out =
        add_path(command, "--out", options.out, "Save one frame as a .png; no window")->option_text("PATH");
    add_size_option(command, options.size);
    command
        .add_option("--clip", options.clip, "A clip's name, its number from 0, or none (default: the first)")
        ->option_text("CLIP");
    command.add_option("--time", options.time, "How far into the clip, which loops")
        ->check(between(0, 1'000'000))
        ->option_text("SECONDS");
    command.add_flag("--list-clips", options.list_clips, "Print each clip's name and length; no window")
        ->excludes(out);
    command.add_option("--yaw", options.yaw, "Look from this far round from the front, towards +x")
        ->check(between(-360, 360))
        ->option_text("DEGREES");
    command.add_option("--pitch", options.pitch, "Look from this far above the level")
        ->check(between(-90, 90))
        ->option_text("DEGREES");
    add_switches(command, "--off", options.look, false, "Turn quirks off: snap, affine, subdivision, dither");
    add_switches(command, "--on", options.look, true,
                 "ordering-table: sort triangles instead of using a Z buffer");
    command.add_option("--jitter", options.look.jitter, "Cut eye-space positions to steps of 1/N units")
        ->check(between(0, 1'000'000))
        ->option_text("N");
    return command;
}

CLI::App& add_diff(CLI::App& program, DiffOptions& options) {
    CLI::App& command = *program.add_subcommand(
        "diff", "Count the pixels in which two PNGs differ; exit with 1 if there are any");
    add_path(command, "A", options.first, "A PNG")->required();
    add_path(command, "B", options.second, "A PNG of the same size")->required();
    add_path(command, "--out", options.out, "Save a .png with the differences in magenta")
        ->option_text("PATH");
    command
        .add_option("--levels", options.tolerance.levels,
                    "Count a pixel only if a channel is off by more than N")
        ->check(CLI::Range(0, 255))
        ->option_text("N");
    command.add_option("--pixels", options.tolerance.pixels, "Exit with 0 if at most N pixels differ")
        ->check(CLI::Range(0, std::numeric_limits<int>::max()))
        ->option_text("N");
    command.add_flag("--ignore-alpha", options.tolerance.ignore_alpha, "Compare only red, green and blue");
    return command;
}

int run(CommandLine& command_line) {
    Execution execution;
    ReplayOptions replay_options;
    ViewOptions view_options;
    DiffOptions diff_options;
    CLI::App& program = command_line.options();
    CLI::App& replay_command = add_replay(program, replay_options);
    CLI::App& view_command = add_view(program, view_options);
    CLI::App& diff_command = add_diff(program, diff_options);
    for (CLI::App* options : {&program, &replay_command, &view_command, &diff_command}) {
        add_execution_options(*options, execution);
    }
    program.require_subcommand(0, 1);
    command_line.parse();

    if (replay_command.parsed()) {
        replay(replay_options, execution);
        return 0;
    }
    if (view_command.parsed()) {
        view(view_options, execution);
        return 0;
    }
    if (diff_command.parsed()) {
        return diff(diff_options) ? exit_failure : 0;
    }
    throw UsageError("name a command: replay, view or diff");
}

}  // namespace
}  // namespace rr::cli

int main(int argc, char** argv) {
    return rr::cli::run_program(
        {"retroraster", "Replays console recordings, shows models and compares pictures."}, argc, argv,
        rr::cli::run);
}
