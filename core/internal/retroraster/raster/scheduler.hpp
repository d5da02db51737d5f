#pragma once

#include <atomic>
#include <memory>
#include <vector>

#include <retroraster/core/executor.hpp>

namespace rr::raster {

/// Shares numbered tasks, such as the tiles of a frame, among a context's threads.
///
/// Each thread starts on its own run of the numbers and then helps with the others'. So neighbouring tiles,
/// and the same tile in the next frame, tend to stay in one core's cache.
class Scheduler {
public:
    /// Throws Error on a thread count out of range.
    explicit Scheduler(const Execution& execution);

    [[nodiscard]] int thread_count() const { return static_cast<int>(runs_.size()); }
    [[nodiscard]] Executor& executor() const { return *executor_; }

    /// Calls `task(index, thread)` for each index below `count`, and returns when all have finished. Tasks
    /// must not throw. If `worth_sharing` is false they all run on the caller, as thread 0.
    template <typename Task>
    void for_each(int count, bool worth_sharing, const Task& task) {
        if (!worth_sharing || count < 2 || thread_count() == 1) {
            for (int index = 0; index < count; ++index) {
                task(index, 0);
            }
            return;
        }
        deal(count);
        SharedJob<Task> job(*this, task);
        executor_->run(job);
    }

private:
    /// On a cache line of its own, since its owner takes from it all the time.
    struct alignas(64) Run {
        std::atomic<int> next = 0;
        int end = 0;
    };

    template <typename Task>
    class SharedJob final : public Job {
    public:
        SharedJob(Scheduler& scheduler, const Task& task) : runs_(scheduler.runs_), task_(task) {}

        void work(int thread) noexcept override {
            for (std::size_t turn = 0; turn < runs_.size(); ++turn) {
                Run& run = runs_[(thread + turn) % runs_.size()];
                for (int index = take(run); index < run.end; index = take(run)) {
                    task_(index, thread);
                }
            }
        }

    private:
        static int take(Run& run) { return run.next.fetch_add(1, std::memory_order_relaxed); }

        std::vector<Run>& runs_;
        const Task& task_;
    };

    void deal(int count);

    std::shared_ptr<Executor> executor_;
    std::vector<Run> runs_;
};

}  // namespace rr::raster
