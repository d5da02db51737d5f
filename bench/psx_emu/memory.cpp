// How much memory one PlayStation context holds.

#include "harness/memory.hpp"

#include <vector>

#include "psx_emu/workloads.hpp"

namespace rr::bench {
namespace {

/// A new context draws every frame, with no flush between them.
void measure_memory(Bench& bench) {
    if (!bench.wants("context")) {
        return;
    }
    std::vector<Frame> frames;
    for (const Workload& workload : workloads()) {
        Random random(bench.seed());
        frames.push_back(workload.make(random));
    }
    constexpr double limit_mb = 32;
    measure_heap(bench, "psx/memory/context", limit_mb, [&](const Execution& execution, const auto& sample) {
        psx::Gpu gpu(execution);
        for (const Frame& frame : frames) {
            frame(gpu);
            sample();
        }
        gpu.flush();
        sample();
    });
}

const Group memory_group{"psx/memory", measure_memory};

}  // namespace
}  // namespace rr::bench
