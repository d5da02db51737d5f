// Each console scene with four times as many threads as there are cores.

#include <algorithm>

#include <fmt/format.h>

#include "gallery/tourist.hpp"
#include "harness/bench.hpp"

namespace rr::bench {
namespace {

void measure_surplus_threads(Bench& bench) {
    for (const gallery::SceneInfo& info : gallery::all_scenes()) {
        if (!info.on_console() || !bench.wants(info.name) || bench.settings().rounds == 1) {
            continue;
        }
        const auto tour_ms = [&](int threads) {
            const Tourist tourist(info, info.size, {.threads = threads, .isa = bench.settings().isa});
            return bench.best_ms([&] { tourist.draw_tour(1); });
        };
        const int cores = make_thread_pool()->thread_count();
        const int many = std::min(4 * cores, max_threads);
        bench.note(fmt::format("surplus_threads/{}: {} threads take {:.2f} times as long as {}", info.name,
                               many, tour_ms(many) / tour_ms(cores), cores));
    }
}

const Group surplus_threads_group{"surplus_threads", measure_surplus_threads};

}  // namespace
}  // namespace rr::bench
