#include "gallery/stage_times.hpp"

#include <algorithm>
#include <cctype>

#include <fmt/core.h>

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

}  // namespace

double total_of(const StageTimes& stages) {
    double total = 0;
    for (const auto& [name, ms] : stages) {
        total += ms;
    }
    return total;
}

StageTimes time_stop(const Tourist& tourist, int stop, int rounds) {
    int step = 0;
    while (step < frames_after_cut) {
        tourist.draw(stop, step++);
    }
    StageTimes best;
    for (int round = 0; round < rounds; ++round) {
        StageTimes stages;
        for (int frame = 0; frame < steady_frames; ++frame) {
            tourist.draw(stop, step++);
            for (const auto& [name, ms] : tourist.scene->report().pass_milliseconds()) {
                stages[name] += ms / steady_frames;
            }
        }
        if (best.empty() || total_of(stages) < total_of(best)) {
            best = stages;
        }
    }
    return best;
}

Execution widest_execution(const Bench& bench) {
    return {.threads = bench.settings().thread_counts.back(), .isa = bench.settings().isa};
}

void add_stage_rows(Bench& bench, const std::string& name, const Tourist& tourist) {
    const Settings& settings = bench.settings();
    const int threads = settings.thread_counts.back();
    const int stride = settings.rounds == 1 ? sparse_stride : 1;
    StageTimes means;
    double slowest = 0;
    for (int stop = 0; stop < tour_stops; stop += stride) {
        const StageTimes stages = time_stop(tourist, stop, settings.rounds);
        slowest = std::max(slowest, total_of(stages));
        for (const auto& [stage, ms] : stages) {
            means[stage] += ms * stride / tour_stops;
        }
    }
    bench.add_row(name, threads, total_of(means));
    bench.add_row(name + "/slowest_stop", threads, slowest);
    for (const auto& [stage, ms] : means) {
        bench.add_row(fmt::format("{}/stage/{}", name, stage_row_name(stage)), threads, ms);
    }
}

}  // namespace rr::bench
