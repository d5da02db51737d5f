#include <retroraster/raster/backlog.hpp>

#include <utility>

namespace rr::raster {

Backlog::Backlog(const Scheduler& scheduler, Task task, Filler filler)
    : executor_(&scheduler.executor()),
      shared_(scheduler.thread_count() > 1),
      task_(std::move(task)),
      filler_(std::move(filler)) {}

Backlog::~Backlog() {
    filling_ = false;
    released_ = 0;
    executor_->withdraw(*this);
}

void Backlog::release(int count) {
    if (shared_ && count > released_) {
        filling_.store(static_cast<bool>(filler_), std::memory_order_release);
        released_ = count;
        executor_->offer(*this);
    }
}

void Backlog::finish(int count, bool worth_sharing) {
    filling_ = false;
    const bool offered = released_.exchange(count) != 0;
    if (shared_ && worth_sharing && count - next_ > 1) {
        executor_->run(*this);
    } else {
        work(0);
    }
    if (offered) {
        executor_->withdraw(*this);
    }
    released_ = 0;
    next_ = 0;
}

void Backlog::work(int thread) noexcept {
    do {
        for (int index = next_; index < released_;) {
            if (next_.compare_exchange_weak(index, index + 1)) {
                task_(index, thread);
                index = next_;
            }
        }
    } while (filling_ && filler_(thread));
}

}  // namespace rr::raster
