#pragma once

#include <atomic>
#include <cstddef>
#include <functional>

#include <retroraster/core/executor.hpp>

namespace gallery {

/// Calls `task` with each index under `count`, on the threads that `execution` allows. It must not throw.
inline void in_parallel(const rr::Execution& execution, std::size_t count,
                        const std::function<void(std::size_t)>& task) {
    class Tasks final : public rr::Job {
    public:
        Tasks(std::size_t total, const std::function<void(std::size_t)>& each)
            : total_(total), each_(&each) {}

        void work(int /*thread*/) noexcept override {
            for (std::size_t index = next_++; index < total_; index = next_++) {
                (*each_)(index);
            }
        }

    private:
        std::size_t total_;
        const std::function<void(std::size_t)>* each_;
        std::atomic<std::size_t> next_ = 0;
    };
    Tasks tasks(count, task);
    (execution.executor ? execution.executor : rr::make_thread_pool(execution.threads))->run(tasks);
}

}  // namespace gallery
