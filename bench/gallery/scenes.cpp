// The gallery's scenes of classic effects: whole frames, each effect's share, memory and the first frame.

#include <algorithm>
#include <limits>
#include <memory>

#include <fmt/format.h>

#include "common/timing.hpp"
#include "gallery/tourist.hpp"
#include "harness/memory.hpp"

namespace rr::bench {
namespace {

using gallery::SceneInfo;

constexpr int sparse_stops = tour_stops / sparse_stride;

void measure_tour(Bench& bench, const SceneInfo& info, Size size, int stride) {
    bench.measure(fmt::format("{}/{}x{}", info.name, size.width, size.height), Threads::each,
                  [&](const Execution& execution) {
                      const auto tourist = std::make_shared<Tourist>(info, size, execution);
                      return Contest{.ours = {.run = [=] { tourist->draw_tour(stride); }},
                                     .frames = 2 * tour_stops / stride};
                  });
}

/// The best time of one frame with a switch on, less the best with it off. The two take turns.
double cost_at_stop(Tourist& tourist, std::string_view name, int stop, int turns) {
    double on_ms = std::numeric_limits<double>::infinity();
    double off_ms = on_ms;
    const bool initial = tourist.settings.on(name);
    for (int step = 0; step < 2 * turns; ++step) {
        const bool on = (step % 2 != 0) == initial;  // So it ends as it began.
        tourist.settings.turn(name, on);
        double& best = on ? on_ms : off_ms;
        best = std::min(best, cli::time_ms([&] { tourist.draw(stop, step); }));
    }
    return on_ms - off_ms;
}

/// These are notes, since a row is the time of something and these are differences.
void measure_effect_costs(Bench& bench, const SceneInfo& info) {
    const int threads = bench.settings().thread_counts.back();
    std::optional<Tourist> tourist;
    for (const gallery::Switch& which : info.switches) {
        const std::string name = fmt::format("{}/cost/{}", info.name, which.name);
        if (!bench.wants(name)) {
            continue;
        }
        if (!tourist) {
            tourist.emplace(info, info.size, Execution{.threads = threads, .isa = bench.settings().isa});
        }
        double sum = 0;
        double most = 0;
        for (int stop = 0; stop < tour_stops; stop += sparse_stride) {
            const double ms = cost_at_stop(*tourist, which.name, stop, bench.settings().rounds + 1);
            sum += ms;
            most = std::max(most, ms);
        }
        bench.note(fmt::format("gallery/{}: {:.2f} ms over the tour and {:.2f} at most, with --threads {}",
                               name, sum / sparse_stops, most, threads));
    }
}

void measure_scene_memory(Bench& bench, const SceneInfo& info, Size size) {
    constexpr double limit_mb = 150;
    const std::string name = fmt::format("{}/memory/{}x{}", info.name, size.width, size.height);
    if (!bench.wants(name)) {
        return;
    }
    measure_heap(bench, "gallery/" + name, limit_mb, [&](const Execution& execution, const auto& sample) {
        const Tourist tourist(info, size, execution);
        for (int stop = 0; stop < tour_stops; stop += sparse_stride) {
            tourist.draw(stop, 0);
            sample();
        }
    });
}

void measure_gallery(Bench& bench) {
    constexpr Size full_hd{1920, 1080};
    for (const SceneInfo& info : gallery::all_scenes()) {
        if (!info.inspectable) {
            continue;
        }
        measure_tour(bench, info, info.size, 1);
        measure_tour(bench, info, full_hd, sparse_stride);
        bench.measure(
            fmt::format("{}/first_frame", info.name), Threads::one, [&](const Execution& execution) {
                return Contest{
                    .ours = {.run = [&info, execution] { Tourist(info, info.size, execution).draw(0, 0); }}};
            });
        measure_effect_costs(bench, info);
        measure_scene_memory(bench, info, full_hd);
    }
}

const Group gallery_group{"gallery", measure_gallery};

}  // namespace
}  // namespace rr::bench
