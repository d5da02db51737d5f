#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include <retroraster/assets/png.hpp>

#include "app/viewer.hpp"
#include "common/check_output.hpp"
#include "common/program.hpp"
#include "common/timing.hpp"
#include "frame/named.hpp"

namespace gallery {
namespace {

using rr::cli::UsageError;

constexpr int max_frames = 1'000'000;
constexpr int max_draws = 1'000'000;
constexpr float farthest_camera = 1e4;
constexpr double latest_start = 1e6;

struct Options {
    std::optional<std::string> scene;
    std::optional<std::string> size;
    std::vector<std::string> off;
    std::vector<std::string> on;
    std::vector<std::string> set;
    std::vector<std::string> weather;
    double start = 0;
    std::optional<int> frames;
    std::optional<std::string> out;
    std::optional<std::string> record;
    std::optional<std::string> pixel;
    std::optional<std::string> view;
    std::optional<int> draws;
    std::vector<float> camera;  ///< The eye, then what it looks at.
    bool unfiltered = false;
    bool freeze = false;
    bool passes = false;
    bool still = false;
    bool list = false;
    rr::Execution execution;
};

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

/// Two whole numbers with one of `separators` between them.
std::optional<std::pair<int, int>> parse_pair(std::string_view text, std::string_view separators) {
    const auto read = [](std::string_view digits, int& number) {
        const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
        return error == std::errc{} && end == digits.data() + digits.size();
    };
    const std::size_t middle = text.find_first_of(separators);
    std::pair<int, int> pair;
    const bool good = middle != std::string_view::npos && read(text.substr(0, middle), pair.first) &&
                      read(text.substr(middle + 1), pair.second);
    return good ? std::optional(pair) : std::nullopt;
}

rr::Size parse_size(const std::string& text) {
    const auto pair = parse_pair(text, "xX");
    if (!pair) {
        throw rr::Error(
            fmt::format("--size cannot be \"{}\"; give a width and a height, as in 320x240", text));
    }
    return {pair->first, pair->second};
}

rr::Point parse_pixel(const std::string& text, rr::Size frame) {
    const auto pair = parse_pair(text, ",");
    if (!pair || !rr::Rect::at({}, frame).contains(rr::Point{pair->first, pair->second})) {
        throw UsageError(fmt::format("--pixel cannot be \"{}\"; give X,Y from 0,0 to {},{}", text,
                                     frame.width - 1, frame.height - 1));
    }
    return {pair->first, pair->second};
}

void assign(Show& show, const std::string& assignment) {
    const std::size_t equals = assignment.find('=');
    const std::string name = assignment.substr(0, equals);
    const std::string text = equals == std::string::npos ? "" : assignment.substr(equals + 1);
    const std::span choices =
        show.info->parameters[index_of(show.info->parameters, name, "parameter")].choices;
    const auto choice = std::ranges::find(choices, text);
    auto value = static_cast<float>(choice - choices.begin());
    if (choice == choices.end() && (text.empty() || !CLI::detail::lexical_cast(text, value))) {
        throw rr::Error(fmt::format(
            "--set cannot be \"{}\"; give {}", assignment,
            choices.empty() ? fmt::format("a number, as in {}={}", name, show.settings.value(name))
                            : fmt::format("one of: {}", fmt::join(choices, ", "))));
    }
    show.settings.set(name, value);
}

Pose parse_camera(std::span<const float> numbers) {
    const bool near =
        std::ranges::all_of(numbers, [](float number) { return std::abs(number) <= farthest_camera; });
    if (!near || std::ranges::equal(numbers.first(3), numbers.last(3))) {
        throw rr::Error(fmt::format("--camera cannot be {}; give two different points within {} metres",
                                    fmt::join(numbers, ","), farthest_camera));
    }
    Pose pose = Pose::looking({numbers[0], numbers[1], numbers[2]}, {numbers[3], numbers[4], numbers[5]});
    pose.pitch = std::clamp(pose.pitch, -steepest_pitch, steepest_pitch);
    return pose;
}

void choose_inspection(const Options& options, Show& show) {
    if (!show.info->inspectable && (options.freeze || options.unfiltered || options.draws)) {
        throw rr::Error(fmt::format("{} has no --freeze, --no-filtering or --draws; try {}", show.info->name,
                                    all_scenes().front().name));
    }
    show.inspector = {
        .view = options.view ? static_cast<int>(index_of(show.info->views, *options.view, "view")) : 0,
        .filtering = !options.unfiltered,
        .draw_limit = options.draws,
        .timed = options.passes};
    show.freeze = options.freeze;
    if (!options.camera.empty()) {
        show.camera = parse_camera(options.camera);
    }
}

void choose_forecast(Show& show) {
    if (std::ranges::count(show.info->parameters, weather_parameter, &Parameter::name) == 0) {
        throw rr::Error(fmt::format("{} has no --weather; try storm", show.info->name));
    }
    assign(show, fmt::format("{}={}", weather_parameter, forecast_choice));
}

void check_recordable(const Show& show) {
    if (!show.info->on_console()) {
        throw rr::Error(fmt::format("--record cannot hold {}: {}; save pictures with --out", show.info->name,
                                    no_console));
    }
    for (const Switch& which : show.info->switches) {
        if (which.beyond_console && show.settings.on(which.name) != which.initial) {
            throw rr::Error(fmt::format("--record holds only what the console can draw; leave {} {}",
                                        which.name, which.initial ? "on" : "off"));
        }
    }
}

Show choose(const Options& options) try {
    const SceneInfo& info = options.scene ? find_scene(*options.scene) : all_scenes().front();
    Show show{.info = &info,
              .settings = {info.switches, info.parameters},
              .size = options.size ? parse_size(*options.size) : info.size,
              .execution = options.execution,
              .start_time = options.start,
              .record = options.record.value_or("")};
    info.check_size(show.size);
    for (const std::string& name : options.off) {
        show.settings.turn(name, false);
    }
    for (const std::string& name : options.on) {
        if (std::ranges::find(options.off, name) != options.off.end()) {
            throw rr::Error(fmt::format("{} is in both --on and --off; keep one", name));
        }
        show.settings.turn(name, true);
    }
    if (!options.weather.empty()) {
        choose_forecast(show);
    }
    for (const std::string& assignment : options.set) {
        assign(show, assignment);
    }
    choose_inspection(options, show);
    if (options.record) {
        check_recordable(show);
    }
    if (std::isnan(options.start) || options.start < 0 || options.start > latest_start) {
        throw rr::Error(fmt::format("--start cannot be {}; use 0 to {}", options.start, latest_start));
    }
    if (options.record && options.frames > info.max_recorded_frames) {
        throw rr::Error(
            fmt::format("--record holds up to {} frames; lower --frames", info.max_recorded_frames));
    }
    return show;
} catch (const rr::Error& error) {
    throw UsageError(error.what());
}

void list(const Options& options, const Show& show) {
    const auto print = [](const auto& item) { fmt::print("{:<19} {}\n", item.name, item.summary); };
    if (!options.scene) {
        std::ranges::for_each(all_scenes(), print);
        return;
    }
    for (const Switch& item : show.info->switches) {
        if (show.settings.on(item.name)) {
            print(item);
        }
    }
}

void print_passes(const Report& report) {
    for (const auto& [name, milliseconds] : report.pass_milliseconds()) {
        std::string draws;
        for (const DrawRun& run : report.draw_runs()) {
            if (run.pass == name) {
                draws += fmt::format("{} {} to {}", draws.empty() ? "  draws" : ",", run.begin + 1, run.end);
            }
        }
        fmt::print("{:<28}{:>7.3f} ms{}\n", name, milliseconds, draws);
    }
}

void draw_unseen(const Show& show, const Options& options) {
    const std::optional pixel =
        options.pixel ? std::optional(parse_pixel(*options.pixel, show.size)) : std::nullopt;
    const std::unique_ptr<Scene> scene = create_scene(show, show.size);
    scene->inspect(first_inspector(show, *scene));
    if (options.record) {
        scene->start_recording();
    }
    const int frames = options.frames.value_or(1);
    std::vector<double> times(frames);
    for (int frame = 0; frame < frames; ++frame) {
        if (frame + 1 == frames) {
            scene->renderer().watch_pixel(pixel);
        }
        const double time = show.start_time + (frame + 1) * step_seconds;
        times[frame] = rr::cli::time_ms(
            [&] { scene->draw(time, show.camera.value_or(scene->tour(time)), show.settings); });
    }
    if (options.record) {
        scene->save_recording(show.record);
    }
    if (options.still) {
        scene->converge();
    }
    if (options.out) {
        rr::save_png(*options.out, scene->picture(show.inspector.view).pixels);
    }
    if (pixel) {
        for (const rr::PixelEvent& event : scene->renderer().pixel_history()) {
            fmt::print("{}\n", event_text(event, scene->report()));
        }
    }
    if (options.passes) {
        print_passes(scene->report());
    }
    const auto median = times.begin() + frames / 2;
    std::ranges::nth_element(times, median);
    fmt::print("{} ms/frame\n", rr::cli::format_ms(*median));
}

int run(rr::cli::CommandLine& command_line) {
    const Options options = read_options(command_line);
    Show show = choose(options);
    if (!options.weather.empty()) {
        show.weather_files.emplace(
            std::vector<std::filesystem::path>(options.weather.begin(), options.weather.end()));
        show.climate = show.weather_files->poll();
    }
    if (options.list) {
        list(options, show);
        return 0;
    }
    if (options.out) {
        rr::cli::check_output("--out", *options.out, ".png");
    }
    if (options.record) {
        rr::cli::check_output("--record", *options.record, show.info->recording_extension);
    }
    if (options.frames || options.out || options.pixel || options.passes) {
        draw_unseen(show, options);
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
