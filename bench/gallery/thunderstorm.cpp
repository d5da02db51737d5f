// The storm scene at its heaviest: a night of thunder, many more drops, every frame of its tour, and an hour.

#include <algorithm>
#include <limits>
#include <vector>

#include <fmt/format.h>

#include "common/timing.hpp"
#include "gallery/stage_times.hpp"
#include "harness/memory.hpp"
#include "scenes/storm/switches.hpp"

namespace rr::bench {
namespace {

Tourist storm_tourist(const Bench& bench) {
    const gallery::SceneInfo& info = gallery::find_scene("storm");
    return {info, info.size, widest_execution(bench)};
}

/// The thunderstorm holds all along the tour, with the lamps lit.
MeteredTourist thunder_tourist(const Bench& bench, int threads) {
    const gallery::SceneInfo& info = gallery::find_scene("storm");
    const auto& weathers = gallery::storm::weathers;
    MeteredTourist metered(info, info.size, threads, bench.settings().isa);
    metered.tourist.settings.set(
        "weather", static_cast<float>(std::ranges::find(weathers, "thunderstorm") - weathers.begin()));
    metered.tourist.settings.set("hour", 22);
    return metered;
}

/// Drops are moved, lit and drawn within the output stage. The rest of the frame would add only noise.
void measure_drops(Bench& bench, MeteredTourist& metered) {
    const auto output_with = [&](int drops) {
        metered.tourist.settings.set("drops", static_cast<float>(drops));
        const double ms = time_stop(metered, 0, bench.settings().rounds).stages.at("output");
        bench.add_row(fmt::format("drops/{}", drops), widest_execution(bench).threads, ms);
        return ms;
    };
    const double none = output_with(0);
    const double usual = output_with(20'000) - none;
    const double many = output_with(200'000) - none;
    bench.note(fmt::format("thunderstorm/drops: 20,000 add {:.2f} ms to the frame, and 200,000 add {:.2f}",
                           usual, many));
}

double median_of(std::vector<double> values) {
    const auto middle = values.begin() + std::ssize(values) / 2;
    std::ranges::nth_element(values, middle);
    return *middle;
}

/// Each frame counts with its best time of two laps, which sheds the machine's own hiccups.
void measure_every_frame(Bench& bench) {
    constexpr std::ptrdiff_t neighbours = 8;  // On each side.
    const Tourist tourist = storm_tourist(bench);
    const auto frames = static_cast<std::ptrdiff_t>(tourist.info.tour_seconds / gallery::step_seconds);
    std::vector<double> times(frames, std::numeric_limits<double>::infinity());
    for (int lap = 0; lap < std::min(bench.settings().rounds, 2); ++lap) {
        tourist.draw_at(0);
        for (std::ptrdiff_t frame = 0; frame < frames; ++frame) {
            const double time = static_cast<double>(frame + 1) * gallery::step_seconds;
            times[frame] = std::min(times[frame], cli::time_ms([&] { tourist.draw_at(time); }));
        }
    }
    std::pair<double, std::ptrdiff_t> worst;
    for (std::ptrdiff_t frame = 0; frame < frames; ++frame) {
        const double usual = median_of({times.begin() + std::max(frame - neighbours, std::ptrdiff_t{0}),
                                        times.begin() + std::min(frame + neighbours + 1, frames)});
        worst = std::max(worst, {times[frame] / usual, frame});
    }
    const int threads = widest_execution(bench).threads;
    bench.add_row("every_frame/median", threads, median_of(times));
    bench.add_row("every_frame/slowest", threads, std::ranges::max(times));
    bench.note(fmt::format(
        "thunderstorm/every_frame: at worst, a frame takes {:.2f} times the median of its {} "
        "neighbours, at {:.2f} s",
        worst.first, 2 * neighbours, static_cast<double>(worst.second + 1) * gallery::step_seconds));
}

/// Lap after lap, in a small frame and at four frames a second.
void measure_an_hour(Bench& bench) {
    constexpr int frames_a_minute = 4 * 60;
    const double before = heap_mb().value_or(0);
    const Tourist tourist(gallery::find_scene("storm"), {160, 90}, widest_execution(bench));
    std::string heaps;
    for (int frame = 1; frame <= 60 * frames_a_minute; ++frame) {
        tourist.draw_at(60.0 * frame / frames_a_minute);
        if (frame % (6 * frames_a_minute) == 0) {
            heaps += fmt::format(" {:.1f}", heap_mb().value_or(0) - before);
        }
    }
    bench.note(fmt::format("thunderstorm/an_hour: megabytes of heap, every six minutes:{}", heaps));
}

void measure_thunderstorm(Bench& bench) {
    for (const int threads : bench.settings().thread_counts) {
        const bool with_drops = bench.wants("drops") && threads == widest_execution(bench).threads;
        if (!bench.wants("640x360") && !with_drops) {
            continue;
        }
        MeteredTourist metered = thunder_tourist(bench, threads);
        if (bench.wants("640x360")) {
            add_tour_rows(bench, "640x360", metered);
        }
        if (with_drops) {
            measure_drops(bench, metered);
        }
    }
    if (bench.names("every_frame")) {
        measure_every_frame(bench);
    }
    if (bench.names("an_hour")) {
        measure_an_hour(bench);
    }
}

const Group thunderstorm_group{"thunderstorm", measure_thunderstorm};

}  // namespace
}  // namespace rr::bench
