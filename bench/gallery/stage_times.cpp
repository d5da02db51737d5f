#include "gallery/stage_times.hpp"

#include <algorithm>
#include <cctype>

#include <fmt/format.h>

#include "support/allocations.hpp"

namespace rr::bench {
namespace {

std::string stage_row_name(std::string_view stage) {
    std::string name;
    for (const unsigned char letter : stage) {
        if (letter != ',') {
            name += letter == ' ' ? '_' : static_cast<char>(std::tolower(letter));
        }
    }
    return name;
}

FrameCost time_round(const MeteredTourist& metered, int stop, int first_step) {
    FrameCost cost;
    for (int step = first_step; step < first_step + steady_frames; ++step) {
        const double shared_before = metered.meter->shared_ms();
        const std::size_t allocations_before = test::allocation_count();
        const double whole_ms = cli::time_ms([&] { metered.tourist.draw(stop, step); });
        cost.allocations +=
            static_cast<double>(test::allocation_count() - allocations_before) / steady_frames;
        cost.serial_ms += (whole_ms - (metered.meter->shared_ms() - shared_before)) / steady_frames;
        for (const auto& [name, ms] : metered.tourist.scene->report().pass_milliseconds()) {
            cost.stages[name] += ms / steady_frames;
            cost.ms += ms / steady_frames;
        }
    }
    return cost;
}

}  // namespace

FrameCost time_stop(const MeteredTourist& metered, int stop, int rounds) {
    for (int step = 0; step < frames_after_cut; ++step) {
        metered.tourist.draw(stop, step);
    }
    FrameCost best = time_round(metered, stop, frames_after_cut);
    for (int round = 1; round < rounds; ++round) {
        const FrameCost cost = time_round(metered, stop, frames_after_cut + round * steady_frames);
        const double fewest = std::min(best.allocations, cost.allocations);
        best = cost.ms < best.ms ? cost : best;
        best.allocations = fewest;
    }
    return best;
}

Execution widest_execution(const Bench& bench) {
    return {.threads = bench.settings().thread_counts.back(), .isa = bench.settings().isa};
}

void add_tour_rows(Bench& bench, const std::string& name, const MeteredTourist& metered) {
    const Settings& settings = bench.settings();
    const int stride = settings.rounds == 1 ? sparse_stride : 1;
    const double share = static_cast<double>(stride) / tour_stops;
    FrameCost mean;
    double slowest = 0;
    for (int stop = 0; stop < tour_stops; stop += stride) {
        const FrameCost cost = time_stop(metered, stop, settings.rounds);
        slowest = std::max(slowest, cost.ms);
        mean.ms += cost.ms * share;
        mean.serial_ms += cost.serial_ms * share;
        mean.allocations += cost.allocations * share;
        for (const auto& [stage, ms] : cost.stages) {
            mean.stages[stage] += ms * share;
        }
    }
    const int threads = metered.meter->thread_count();
    bench.add_row(name, threads, mean.ms, mean.serial_ms, mean.allocations);
    if (threads == settings.thread_counts.back()) {
        bench.add_row(name + "/slowest_stop", threads, slowest);
        for (const auto& [stage, ms] : mean.stages) {
            bench.add_row(fmt::format("{}/stage/{}", name, stage_row_name(stage)), threads, ms);
        }
    }
}

}  // namespace rr::bench
