#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

#include <retroraster/core/executor.hpp>
#include <retroraster/fail.hpp>

namespace rr {
namespace {

/// How long a worker stays awake after a job. The jobs of one frame come closer together than this, and
/// waking a sleeping thread takes a good part of a PlayStation frame.
constexpr std::chrono::microseconds linger{400};

class ThreadPool final : public Executor {
public:
    /// Only `running` of the threads exist, the caller among them. Their numbers are evenly spread, so that
    /// each starts on its own part of a job.
    ThreadPool(int threads, int running) : threads_(threads), held_offers_(threads) {
        try {
            for (int worker = 1; worker < running; ++worker) {
                workers_.emplace_back([this, thread = worker * threads / running] { serve(thread); });
            }
        } catch (const std::system_error& error) {
            stop();
            fail("cannot start {} threads: {}; ask for fewer", running, error.what());
        }
    }
    ThreadPool(const ThreadPool&) = delete;
    ThreadPool& operator=(const ThreadPool&) = delete;
    ~ThreadPool() override { stop(); }

    [[nodiscard]] int thread_count() const override { return threads_; }

    void run(Job& job) override {
        // If another context has the workers, this one is better off alone than waiting.
        if (taken_.exchange(true)) {
            job.work(0);
            return;
        }
        job_ = &job;
        announce();
        job.work(0);
        job_ = nullptr;
        while (inside_ != 0) {
            std::this_thread::yield();
        }
        taken_ = false;
    }

    /// Only the latest offer stands, whichever context made it.
    void offer(Job& job) override {
        offered_ = &job;
        announce();
    }

    void withdraw(Job& job) override {
        Job* expected = &job;
        offered_.compare_exchange_strong(expected, nullptr);
        for (const HeldOffer& held : held_offers_) {
            while (held.job == &job) {
                std::this_thread::yield();
            }
        }
    }

private:
    struct alignas(64) HeldOffer {
        std::atomic<Job*> job = nullptr;
    };

    void announce() {
        ++generation_;
        if (sleepers_ != 0) {
            // Taking the lock orders this after a worker's last look at generation_ before it sleeps.
            {
                const std::scoped_lock lock(sleep_mutex_);
            }
            wake_.notify_all();
        }
    }

    void stop() {
        stopping_ = true;
        announce();
        for (std::thread& worker : workers_) {
            worker.join();
        }
    }

    void serve(int thread) {
        std::uint64_t seen = 0;
        while (!stopping_) {
            wait_past(seen);
            seen = generation_;
            // Counted in before looking, so run() cannot return while the job is in use.
            ++inside_;
            if (Job* job = job_) {
                job->work(thread);
            }
            --inside_;
            take_offer(thread);
        }
    }

    void take_offer(int thread) {
        if (Job* job = offered_) {
            // Held before looking again, so withdraw() cannot return while the job is in use.
            held_offers_[thread].job = job;
            if (offered_ == job) {
                job->work(thread);
            }
            held_offers_[thread].job = nullptr;
        }
    }

    void wait_past(std::uint64_t seen) {
        const auto has_news = [&] { return generation_ != seen; };
        const auto bedtime = std::chrono::steady_clock::now() + linger;
        while (!has_news()) {
            if (std::chrono::steady_clock::now() < bedtime) {
                std::this_thread::yield();
            } else {
                std::unique_lock lock(sleep_mutex_);
                ++sleepers_;
                wake_.wait(lock, has_news);
                --sleepers_;
            }
        }
    }

    int threads_;
    std::atomic<Job*> job_ = nullptr;
    std::atomic<Job*> offered_ = nullptr;
    std::vector<HeldOffer> held_offers_;         ///< By thread.
    std::atomic<std::uint64_t> generation_ = 0;  ///< Counts announcements.
    std::atomic<int> inside_ = 0;                ///< Workers that may be using job_.
    std::atomic<int> sleepers_ = 0;
    std::atomic<bool> stopping_ = false;
    std::atomic<bool> taken_ =
        false;  ///< Not a mutex, since a job may call run() on the thread that holds it.
    std::mutex sleep_mutex_;
    std::condition_variable wake_;
    std::vector<std::thread> workers_;
};

}  // namespace

std::shared_ptr<Executor> make_thread_pool(int threads) {
    if (threads < 0 || threads > max_threads) {
        fail("threads is {}; use 1 to {}, or 0 for one per core", threads, max_threads);
    }
    const int cores = std::clamp(static_cast<int>(std::thread::hardware_concurrency()), 1, max_threads);
    const int wanted = threads == 0 ? cores : threads;
    // A thread that is put aside for another, with a task in hand, keeps the whole frame waiting.
    return std::make_shared<ThreadPool>(wanted, std::min(wanted, cores));
}

}  // namespace rr
