#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include <fmt/format.h>

#include <retroraster/assets/png.hpp>

#include "app/choice.hpp"
#include "app/viewer.hpp"
#include "common/check_output.hpp"
#include "common/timing.hpp"

namespace gallery {
namespace {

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
