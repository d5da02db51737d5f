#pragma once

#include <atomic>
#include <functional>

#include <retroraster/raster/scheduler.hpp>

namespace rr::raster {

/// Numbered tasks that idle threads start on while the caller is still making more.
///
/// Declare it after whatever its tasks use, since its destructor is what waits for them.
class Backlog final : private Job {
public:
    /// Called as `task(index, thread)`. It must not throw.
    using Task = std::function<void(int, int)>;

    /// Called as `filler(thread)` between release() and finish(), by threads that find no task. It does a
    /// little of something that could wait, and returns whether there may be more. It must not throw.
    using Filler = std::function<bool(int)>;

    /// `scheduler` must outlive it.
    Backlog(const Scheduler& scheduler, Task task, Filler filler = {});
    Backlog(const Backlog&) = delete;
    Backlog& operator=(const Backlog&) = delete;
    ~Backlog();

    /// The tasks below `count` may start, in order, on other threads. What they read must not change until
    /// finish(). A call costs a cache miss or wakes a thread, so release some 20 microseconds of work at a
    /// time.
    void release(int count);

    /// Does what is left of the tasks below `count`, and starts the numbers from 0 again. If `worth_sharing`
    /// is false it calls no other thread for that.
    void finish(int count, bool worth_sharing);

private:
    void work(int thread) noexcept override;

    Executor* executor_;
    bool shared_;
    Task task_;
    Filler filler_;
    alignas(64) std::atomic<int> released_ = 0;
    std::atomic<bool> filling_ = false;
    alignas(64) std::atomic<int> next_ = 0;
};

}  // namespace rr::raster
