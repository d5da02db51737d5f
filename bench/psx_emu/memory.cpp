// How much memory one PlayStation context holds.

#include <algorithm>
#include <cstdlib>
#include <vector>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include <fmt/core.h>

#include "harness/bench.hpp"
#include "psx_emu/workloads.hpp"

namespace rr::bench {
namespace {

constexpr double limit_mb = 32;

/// All that the process has allocated, whether or not it has touched it. Only glibc tells.
std::optional<double> heap_mb() {
#ifdef __GLIBC__
    const struct mallinfo2 heap = mallinfo2();
    if (const std::size_t bytes = heap.uordblks + heap.hblkhd; bytes != 0) {  // A sanitizer's heap reads 0.
        return static_cast<double>(bytes) / 1e6;
    }
#endif
    return std::nullopt;
}

/// The most that a new context holds while it draws every frame, with no flush between them.
double peak_mb(const std::vector<Frame>& frames, const Execution& execution) {
    const double before = heap_mb().value();
    double peak = 0;
    psx::Gpu gpu(execution);
    const auto sample = [&] { peak = std::max(peak, heap_mb().value() - before); };
    for (const Frame& frame : frames) {
        frame(gpu);
        sample();
    }
    gpu.flush();
    sample();
    return peak;
}

void measure_memory(Bench& bench) {
    if (!bench.wants("context")) {
        return;
    }
    if (!heap_mb()) {
        bench.note("left out psx/memory/context, which needs glibc's allocator");
        return;
    }
    std::vector<Frame> frames;
    for (const Workload& workload : workloads()) {
        Random random(bench.seed());
        frames.push_back(workload.make(random));
    }
    for (const int threads : bench.settings().thread_counts) {
        const double mb = peak_mb(frames, {.threads = threads, .isa = bench.settings().isa});
        const std::string result = fmt::format(
            "psx/memory/context: {:.1f} MB with --threads {}, over all seeded frames; the limit is {}", mb,
            threads, limit_mb);
        if (mb >= limit_mb) {
            throw Error(result);
        }
        bench.note(result);
    }
}

const Group memory_group{"psx/memory", measure_memory};

}  // namespace
}  // namespace rr::bench
