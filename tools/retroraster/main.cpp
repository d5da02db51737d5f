#include <filesystem>
#include <limits>
#include <optional>
#include <string>

#include "command/commands.hpp"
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
    DiffOptions diff_options;
    CLI::App& program = command_line.options();
    CLI::App& replay_command = add_replay(program, replay_options);
    CLI::App& diff_command = add_diff(program, diff_options);
    for (CLI::App* options : {&program, &replay_command, &diff_command}) {
        add_execution_options(*options, execution);
    }
    program.require_subcommand(0, 1);
    command_line.parse();

    if (replay_command.parsed()) {
        replay(replay_options, execution);
        return 0;
    }
    if (diff_command.parsed()) {
        return diff(diff_options) ? exit_failure : 0;
    }
    throw UsageError("name a command: replay or diff");
}

}  // namespace
}  // namespace rr::cli

int main(int argc, char** argv) {
    return rr::cli::run_program({"retroraster", "Replays console recordings and compares pictures."}, argc,
                                argv, rr::cli::run);
}
