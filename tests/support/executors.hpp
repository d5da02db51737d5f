#pragma once

#include <atomic>
#include <memory>
#include <numeric>
#include <thread>
#include <vector>

#include <retroraster/core/executor.hpp>

namespace rr::test {

/// A host's own executor. It claims `threads` threads, but only those in `lent` ever work, each on a thread
/// started for the job. So, unlike a pool's, they are sure to take part even on a busy machine.
class HostExecutor final : public Executor {
public:
    HostExecutor(int threads, std::vector<int> lent) : threads_(threads), lent_(std::move(lent)) {}

    [[nodiscard]] int thread_count() const override { return threads_; }
    void run(Job& job) override {
        ++jobs_;
        std::vector<std::jthread> workers;
        workers.reserve(lent_.size());
        for (const int thread : lent_) {
            workers.emplace_back([&job, thread] { job.work(thread); });
        }
    }
    [[nodiscard]] int jobs() const { return jobs_; }

private:
    int threads_;
    std::vector<int> lent_;
    std::atomic<int> jobs_ = 0;
};

/// An executor on which `threads` threads really work, whereas a pool starts only one for each core.
inline std::shared_ptr<Executor> crowd_of(int threads) {
    std::vector<int> all(threads);
    std::iota(all.begin(), all.end(), 0);
    return std::make_shared<HostExecutor>(threads, all);
}

/// Calls `task(index)` for each index below `count`, all at once on threads of their own.
void run_together(int count, const auto& task) {
    std::vector<std::jthread> threads;
    threads.reserve(count);
    for (int index = 0; index < count; ++index) {
        threads.emplace_back(task, index);
    }
}

}  // namespace rr::test
