#include <retroraster/raster/scheduler.hpp>

#include <cstdint>

#include <retroraster/fail.hpp>

namespace rr::raster {

Scheduler::Scheduler(const Execution& execution)
    : executor_(execution.executor ? execution.executor : make_thread_pool(execution.threads)) {
    const int threads = executor_->thread_count();
    if (threads < 1 || threads > max_threads) {
        fail("the executor's thread_count() is {}; it must be from 1 to {}", threads, max_threads);
    }
    runs_ = std::vector<Run>(threads);
}

void Scheduler::deal(int count) {
    int begin = 0;
    for (int thread = 0; thread < thread_count(); ++thread) {
        Run& run = runs_[thread];
        run.next.store(begin, std::memory_order_relaxed);
        run.end = static_cast<int>(std::int64_t{count} * (thread + 1) / thread_count());
        begin = run.end;
    }
}

}  // namespace rr::raster
