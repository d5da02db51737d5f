#include "app/choice.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "frame/named.hpp"

namespace gallery {
namespace {

using rr::cli::UsageError;

constexpr float farthest_camera = 1e4;
constexpr double latest_start = 1e6;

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

}  // namespace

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

rr::Point parse_pixel(const std::string& text, rr::Size frame) {
    const auto pair = parse_pair(text, ",");
    if (!pair || !rr::Rect::at({}, frame).contains(rr::Point{pair->first, pair->second})) {
        throw UsageError(fmt::format("--pixel cannot be \"{}\"; give X,Y from 0,0 to {},{}", text,
                                     frame.width - 1, frame.height - 1));
    }
    return {pair->first, pair->second};
}

}  // namespace gallery
