// The thread pool, and the scheduler and the backlog on it or on a host's executor.

#include <algorithm>
#include <chrono>

#include <retroraster/raster/backlog.hpp>
#include <retroraster/raster/scheduler.hpp>

#include "support/errors.hpp"
#include "support/executors.hpp"

namespace rr {
namespace {

using namespace std::chrono_literals;
using raster::Backlog;
using raster::Scheduler;
using test::HostExecutor;

/// Holds each thread until so many different ones have come, or until it is clear that they never will.
class Meeting final : public Job {
public:
    explicit Meeting(int expected) : expected_(expected) {}

    void work(int thread) noexcept override {
        came_[thread] = true;
        while (!complete() && std::chrono::steady_clock::now() < deadline_) {
            std::this_thread::yield();
        }
    }
    [[nodiscard]] bool complete() const {
        return std::ranges::count_if(came_, [](bool came) { return came; }) == expected_;
    }

private:
    int expected_;
    std::vector<std::atomic<bool>> came_ = std::vector<std::atomic<bool>>(max_threads);
    std::chrono::steady_clock::time_point deadline_ = std::chrono::steady_clock::now() + 20s;
};

int core_count() {
    return std::clamp(static_cast<int>(std::thread::hardware_concurrency()), 1, max_threads);
}

/// Whether each task ran once, and no two at once as the same thread. The counts are plain integers so that
/// the thread sanitizer checks that the caller may read them afterwards.
bool runs_each_once(Scheduler& scheduler, int count) {
    std::vector<int> runs(count);
    std::vector<std::atomic<bool>> busy(scheduler.thread_count());
    scheduler.for_each(count, true, [&](int index, int thread) {
        runs.at(index) += busy.at(thread).exchange(true) ? 2 : 1;
        busy[thread] = false;
    });
    return std::ranges::count(runs, 1) == count;
}

/// Whether each task ran once and saw what was written before its release, with a shared job now and then.
bool works_off_backlog(Scheduler& scheduler, int count) {
    std::vector<int> values(count);
    bool jobs_ran = true;
    Backlog backlog(scheduler, [&](int index, int /*thread*/) { values.at(index) *= 3; });
    for (int round = 1; round <= 3; ++round) {
        for (int index = 0; index < count; ++index) {
            values[index] = round;
            if (index % 3 == 0) {
                backlog.release(index + 1);
            }
            jobs_ran = jobs_ran && (index % 50 != 49 || runs_each_once(scheduler, 9));
        }
        backlog.finish(count, round != 2);
        if (std::ranges::count(values, 3 * round) != count) {
            return false;
        }
    }
    return jobs_ran;
}

TEST_SUITE("threads") {
    TEST_CASE("a thread for each core takes part in a pool's job, whether it was awake or asleep") {
        const auto pool = make_thread_pool(4);
        REQUIRE(pool->thread_count() == 4);
        // The pauses straddle the moment at which workers go to sleep.
        for (auto pause = 0us; pause < 1000us; pause += 50us) {
            std::this_thread::sleep_for(pause);
            Meeting meeting(std::min(4, core_count()));
            pool->run(meeting);
            REQUIRE(meeting.complete());
        }
    }

    TEST_CASE("a pool stops at any moment of its life") {
        for (int round = 0; round < 40; ++round) {
            Scheduler scheduler({.threads = 3});
            CHECK(runs_each_once(scheduler, round % 4));
            std::this_thread::sleep_for(round % 5 * 200us);
        }
    }

    TEST_CASE("a pool has one thread per core by default") {
        CHECK(make_thread_pool()->thread_count() == core_count());
    }

    TEST_CASE("the scheduler runs each task once, on any number of threads") {
        for (const int threads : {1, 2, 7}) {
            Scheduler scheduler({.threads = threads});
            for (const int count : {0, 1, 2, 6, 7, 8, 513, 20'000}) {
                CHECK_MESSAGE(runs_each_once(scheduler, count), count, " tasks on ", threads);
            }
        }
    }

    TEST_CASE("any of a host's threads are enough to finish the tasks") {
        for (const std::vector<int>& lent : {std::vector{0}, {4}, {1, 3}, {0, 1, 2, 3, 4}}) {
            const auto host = std::make_shared<HostExecutor>(5, lent);
            Scheduler scheduler({.threads = 1, .executor = host});
            CHECK(scheduler.thread_count() == 5);
            CHECK(runs_each_once(scheduler, 1000));
            CHECK(host->jobs() == 1);
        }
    }

    TEST_CASE("tasks that are not worth sharing run in order on the caller") {
        const auto host = std::make_shared<HostExecutor>(2, std::vector{1});
        std::vector<int> order;
        Scheduler({.executor = host}).for_each(3, false, [&](int index, int thread) {
            order.push_back(index + 10 * thread);
        });
        CHECK(order == std::vector{0, 1, 2});
        CHECK(host->jobs() == 0);
    }

    TEST_CASE("schedulers on several threads share one pool") {
        const auto pool = make_thread_pool(3);
        std::atomic<int> faults = 0;
        test::run_together(4, [&](int) {
            Scheduler scheduler({.executor = pool});
            for (int round = 0; round < 100; ++round) {
                faults += runs_each_once(scheduler, 200) && works_off_backlog(scheduler, 60) ? 0 : 1;
            }
        });
        CHECK(faults == 0);
    }

    TEST_CASE("a backlog runs each task once, on a pool or on a host that ignores offers") {
        const auto host = std::make_shared<HostExecutor>(3, std::vector{1, 2});
        for (const Execution& execution : {Execution{1}, {2}, {7}, {.executor = host}}) {
            Scheduler scheduler(execution);
            for (const int count : {0, 1, 2, 500}) {
                CHECK_MESSAGE(works_off_backlog(scheduler, count), count, " on ", scheduler.thread_count());
            }
        }
    }

    TEST_CASE("a released task starts while the caller goes on, and its backlog waits for it to end" *
              doctest::skip(core_count() == 1)) {
        const Scheduler scheduler({.threads = 2});
        Meeting meeting(2);
        bool ended = false;
        {
            Backlog backlog(scheduler, [&](int /*index*/, int thread) {
                meeting.work(thread);
                std::this_thread::sleep_for(2ms);
                ended = true;
            });
            backlog.release(1);
            meeting.work(0);
        }
        CHECK(meeting.complete());
        CHECK(ended);
    }

    TEST_CASE("a task may itself use the pool that runs it") {
        const auto pool = make_thread_pool(3);
        std::atomic<int> finished = 0;
        Scheduler({.executor = pool}).for_each(8, true, [&](int, int) {
            Scheduler inner({.executor = pool});
            finished += runs_each_once(inner, 50) ? 1 : 0;
        });
        CHECK(finished == 8);
    }

    TEST_CASE("a thread count out of range is refused") {
        CHECK_REFUSED(make_thread_pool(-1), "threads is -1; use 1 to 256");
        CHECK_REFUSED(make_thread_pool(max_threads + 1), "threads is 257");
        for (const int threads : {0, max_threads + 1}) {
            CHECK_REFUSED(Scheduler({.executor = std::make_shared<HostExecutor>(threads, std::vector{0})}),
                          "thread_count()");
        }
    }
}

}  // namespace
}  // namespace rr
