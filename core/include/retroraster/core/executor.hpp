#pragma once

#include <memory>

#include <retroraster/core/isa.hpp>

namespace rr {

/// Work that several threads share. Each takes what is left of it and returns when nothing is.
class Job {
public:
    /// `thread` is below the executor's thread_count(), and no two calls under way share it.
    virtual void work(int thread) noexcept = 0;

protected:
    ~Job() = default;
};

/// Lends threads to a context. Implement it to draw on an engine's own job system.
class Executor {
public:
    virtual ~Executor() = default;

    /// The most threads that run() uses at once, the caller's included. It must not change.
    [[nodiscard]] virtual int thread_count() const = 0;

    /// Calls `job.work()` on at least one thread and returns once every call has. One call is enough to
    /// finish a job, so there is no need to wait for a thread that is busy elsewhere.
    virtual void run(Job& job) = 0;

    /// Optional. Asks idle threads to call `job.work()` while the caller, which is thread 0, goes on. It is
    /// called again whenever the job has grown. Whatever they leave is done later, through run().
    virtual void offer(Job& /*job*/) {}
    /// Ends any offer of `job`, and returns once no thread is in it.
    virtual void withdraw(Job& /*job*/) {}
};

/// The most threads that a context accepts.
inline constexpr int max_threads = 256;

/// The library's own executor: `threads` threads counting the caller, or one per core for 0. No more than
/// one per core is ever started, and they sleep when there is no work. Several contexts may share it, from
/// any threads. Throws Error unless `threads` is from 0 to max_threads.
std::shared_ptr<Executor> make_thread_pool(int threads = 0);

/// How a context spends the processor. None of it changes a console's pixels. The atmosphere and the weather
/// round differently with each `isa`.
struct Execution {
    int threads = 0;                       ///< Counting the caller; 0 means one per core.
    Isa isa = Isa::best;                   ///< The instruction set of the kernels.
    std::shared_ptr<Executor> executor{};  ///< If set, it supplies the threads and `threads` is ignored.
};

}  // namespace rr
