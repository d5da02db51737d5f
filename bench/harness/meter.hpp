#pragma once

#include <atomic>
#include <memory>

#include <retroraster/core/executor.hpp>

#include "common/timing.hpp"

namespace rr::bench {

/// A thread pool that adds up how long its jobs last. The rest of a frame is serial: more cores would not
/// shorten it, even where other threads are busy meanwhile with what was offered.
class Meter final : public Executor {
public:
    explicit Meter(int threads) : pool_(make_thread_pool(threads)) {}

    [[nodiscard]] int thread_count() const override { return pool_->thread_count(); }

    void run(Job& job) override {
        // A job within a job is counted already.
        const bool outermost = depth_++ == 0;
        const double ms = cli::time_ms([&] { pool_->run(job); });
        if (outermost) {
            shared_ms_ += ms;
        }
        --depth_;
    }

    void offer(Job& job) override { pool_->offer(job); }
    void withdraw(Job& job) override { pool_->withdraw(job); }

    /// Since it was made.
    [[nodiscard]] double shared_ms() const { return shared_ms_; }

private:
    std::shared_ptr<Executor> pool_;
    std::atomic<int> depth_ = 0;
    double shared_ms_ = 0;
};

}  // namespace rr::bench
