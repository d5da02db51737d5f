#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>
#include <string>
#include <vector>

#include <fmt/core.h>

#include <retroraster/assets/png.hpp>
#include <retroraster/core/file.hpp>

#include "app/show.hpp"
#include "common/extension.hpp"
#include "common/program.hpp"
#include "common/timing.hpp"

namespace gallery {
namespace {

using rr::cli::UsageError;

constexpr int max_frames = 1'000'000;
constexpr double latest_start = 1e6;

struct Options {
    std::optional<std::string> scene;
    std::optional<std::string> size;
    std::vector<std::string> off;
    std::vector<std::string> set;
    double start = 0;
    std::optional<int> frames;
    std::optional<std::string> out;
    std::optional<std::string> record;
    bool list = false;
    rr::Execution execution;
};

std::string describe_parameters() {
    std::string text;
    for (const SceneInfo& info : all_scenes()) {
        text += fmt::format("Parameters of {}:\n", info.name);
        for (const Parameter& parameter : info.parameters) {
            text += fmt::format("  {:<28}{} ({} to {}, default {})\n", parameter.name, parameter.summary,
                                parameter.least, parameter.most, parameter.initial);
        }
    }
    return text;
}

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
    app.add_option("--set", options.set, "Set a parameter; may be repeated")
        ->allow_extra_args(false)
        ->option_text("NAME=VALUE");
    app.add_option("--start", options.start, "Begin this far into the scene")->option_text("SECONDS");
    app.add_option("--frames", options.frames, "Draw N steps of 1/60 s with no window, and time them")
        ->check(CLI::Range(1, max_frames))
        ->option_text("N");
    app.add_option("--out", options.out, "Save the last frame, with no window")->option_text("FILE.png");
    app.add_option("--record", options.record, "Record the frames for `retroraster replay`")
        ->option_text("FILE");
    rr::cli::add_execution_options(app, options.execution);
    app.footer(describe_parameters());
    command_line.parse();
    return options;
}

rr::Size parse_size(const std::string& text) {
    const std::size_t cross = text.find_first_of("xX");
    rr::Size size;
    const auto read = [](std::string_view digits, int& side) {
        const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), side);
        return error == std::errc{} && end == digits.data() + digits.size();
    };
    if (cross == std::string::npos || !read(text.substr(0, cross), size.width) ||
        !read(text.substr(cross + 1), size.height)) {
        throw rr::Error(
            fmt::format("--size cannot be \"{}\"; give a width and a height, as in 320x240", text));
    }
    return size;
}

void assign(Settings& settings, const std::string& assignment) {
    const std::size_t equals = assignment.find('=');
    const std::string name = assignment.substr(0, equals);
    float value = settings.value(name);
    if (equals == std::string::npos || !CLI::detail::lexical_cast(assignment.substr(equals + 1), value)) {
        throw rr::Error(fmt::format("--set cannot be \"{}\"; give a number, as in {}={}", assignment, name,
                                    settings.value(name)));
    }
    settings.set(name, value);
}

/// Finds what is wrong with an output's name before any time is spent on its contents.
void check_output(std::string_view option, const std::filesystem::path& path, std::string_view extension) {
    if (!rr::cli::has_extension(path, extension)) {
        throw UsageError(
            fmt::format("{} cannot be \"{}\"; name a {} file", option, rr::path_text(path), extension));
    }
    std::error_code ignored;
    if (is_directory(path, ignored) ||
        (path.has_parent_path() && !is_directory(path.parent_path(), ignored))) {
        throw rr::Error(
            fmt::format("{}: cannot write there; name a file in a folder that exists", rr::path_text(path)));
    }
}

/// What the options mean for their scene.
struct Choices {
    const SceneInfo& info;
    Settings settings;
    rr::Size size;
};

Choices choose(const Options& options) try {
    const SceneInfo& info = options.scene ? find_scene(*options.scene) : all_scenes().front();
    Choices choices{
        info, {info.switches, info.parameters}, options.size ? parse_size(*options.size) : info.size};
    info.check_size(choices.size);
    for (const std::string& name : options.off) {
        choices.settings.turn(name, false);
    }
    for (const std::string& assignment : options.set) {
        assign(choices.settings, assignment);
    }
    if (std::isnan(options.start) || options.start < 0 || options.start > latest_start) {
        throw rr::Error(fmt::format("--start cannot be {}; use 0 to {}", options.start, latest_start));
    }
    if (options.record && options.frames > info.max_recorded_frames) {
        throw rr::Error(
            fmt::format("--record holds up to {} frames; lower --frames", info.max_recorded_frames));
    }
    return choices;
} catch (const rr::Error& error) {
    throw UsageError(error.what());
}

void list(const Options& options, const Choices& choices) {
    const auto print = [](const auto& item) { fmt::print("{:<19} {}\n", item.name, item.summary); };
    if (!options.scene) {
        std::ranges::for_each(all_scenes(), print);
        return;
    }
    for (const Switch& item : choices.info.switches) {
        if (choices.settings.on(item.name)) {
            print(item);
        }
    }
}

void draw_unseen(Show& show, int frames, const std::optional<std::string>& out) {
    if (!show.record.empty()) {
        show.scene->start_recording();
    }
    std::vector<double> times(frames);
    for (int frame = 0; frame < frames; ++frame) {
        const double time = show.start_time + (frame + 1) * step_seconds;
        times[frame] =
            rr::cli::time_ms([&] { show.scene->draw(time, show.scene->tour(time), show.settings); });
    }
    if (!show.record.empty()) {
        show.scene->save_recording(show.record);
    }
    if (out) {
        rr::save_png(*out, show.scene->picture(0).pixels);
    }
    const auto median = times.begin() + frames / 2;
    std::ranges::nth_element(times, median);
    fmt::print("{} ms/frame\n", rr::cli::format_ms(*median));
}

int run(rr::cli::CommandLine& command_line) {
    const Options options = read_options(command_line);
    const Choices choices = choose(options);
    if (options.list) {
        list(options, choices);
        return 0;
    }
    if (options.out) {
        check_output("--out", *options.out, ".png");
    }
    if (options.record) {
        check_output("--record", *options.record, choices.info.recording_extension);
    }
    Show show{choices.info, choices.info.create(choices.size, options.execution), choices.settings,
              options.start, options.record.value_or("")};
    if (options.frames || options.out) {
        draw_unseen(show, options.frames.value_or(1), options.out);
    } else {
        show_in_window(show);
    }
    return 0;
}

}  // namespace
}  // namespace gallery

int main(int argc, char** argv) {
    return rr::cli::run_program({"retroraster-gallery", "Scenes that show what the consoles can draw."}, argc,
                                argv, gallery::run);
}
