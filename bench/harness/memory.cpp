#include "harness/memory.hpp"

#include <algorithm>
#include <cstdlib>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include <fmt/format.h>

#include <retroraster/core/error.hpp>

namespace rr::bench {

std::optional<double> heap_mb() {
#ifdef __GLIBC__
    const struct mallinfo2 heap = mallinfo2();
    if (const std::size_t bytes = heap.uordblks + heap.hblkhd; bytes != 0) {  // A sanitizer's heap reads 0.
        return static_cast<double>(bytes) / 1e6;
    }
#endif
    return std::nullopt;
}

void measure_heap(Bench& bench, std::string_view name, double limit_mb, const Exercise& exercise) {
    if (!heap_mb()) {
        bench.note(fmt::format("left out {}, which needs glibc's allocator", name));
        return;
    }
    for (const int threads : bench.settings().thread_counts) {
        const double before = heap_mb().value();
        double peak = 0;
        exercise({.threads = threads, .isa = bench.settings().isa},
                 [&] { peak = std::max(peak, heap_mb().value() - before); });
        const std::string result =
            fmt::format("{}: {:.1f} MB with --threads {}, over all seeded frames; the limit is {}", name,
                        peak, threads, limit_mb);
        if (peak >= limit_mb) {
            throw Error(result);
        }
        bench.note(result);
    }
}

}  // namespace rr::bench
