#include "harness/bench.hpp"

#include <algorithm>
#include <iterator>
#include <limits>

#include "common/timing.hpp"

namespace rr::bench {
namespace {

/// A turn lasts at least two runs, since the first finds cold caches.
constexpr int min_runs_per_turn = 2;
constexpr double min_turn_ms = 15;
/// Shorter runs are timed several at once, or reading the clock would count.
constexpr double min_batch_ms = 0.02;

/// Keeps the best time of one trial.
class Timer {
public:
    Timer(const Trial& trial, Executor& executor) : trial_(&trial), executor_(&executor) {}

    void take_turn() {
        double elapsed_ms = 0;
        for (int runs = 0; runs < min_runs_per_turn || elapsed_ms < min_turn_ms; ++runs) {
            elapsed_ms += cli::time_ms([this] { time_batch(); });
        }
    }

    /// The best time of a run, once the result has proved right.
    [[nodiscard]] double verified_ms() const {
        if (trial_->verify) {
            trial_->verify();
        }
        return best_ms_;
    }

private:
    void time_batch() {
        if (trial_->prepare) {
            trial_->prepare();
            cli::wake(*executor_);
        }
        const double ms = cli::time_ms([this] {
            for (int run = 0; run < batch_; ++run) {
                trial_->run();
            }
        });
        best_ms_ = std::min(best_ms_, ms / batch_);
        if (ms < min_batch_ms && !trial_->prepare) {
            batch_ *= 2;
        }
    }

    const Trial* trial_;
    Executor* executor_;
    int batch_ = 1;
    double best_ms_ = std::numeric_limits<double>::infinity();
};

/// One row, and a second if the peer's time converts to another's.
std::vector<Row> hold(const Contest& contest, const std::string& name, Executor& executor, int rounds) {
    std::vector<Timer> timers{{contest.ours, executor}};
    if (contest.peer) {
        timers.emplace_back(contest.peer->trial, executor);
    }
    for (int round = 0; round < rounds; ++round) {
        std::ranges::for_each(timers, &Timer::take_turn);
    }
    const int threads = executor.thread_count();
    const double ms = timers.front().verified_ms() / contest.frames;
    if (!contest.peer) {
        return {{name, threads, ms}};
    }
    const double peer_ms = timers.back().verified_ms() / contest.frames;
    std::vector<Row> rows{{name, threads, ms, contest.peer->name, peer_ms}};
    if (const auto& other = contest.peer->conversion) {
        rows.push_back({name, threads, ms, other->name + " (converted)", peer_ms / other->speedup});
    }
    return rows;
}

/// So that a busy moment during the peer's turns cannot flatter one thread count.
void share_best_peer_times(std::vector<Row>& rows) {
    for (Row& row : rows) {
        for (const Row& other : rows) {
            if (other.peer == row.peer) {
                row.peer_ms = std::min(row.peer_ms, other.peer_ms);
            }
        }
    }
}

std::vector<Group>& registry() {
    static std::vector<Group> all;
    return all;
}

}  // namespace

Bench::Bench(std::string_view group, const Settings& settings)
    : prefix_(std::string(group) + '/'), settings_(&settings) {}

bool Bench::wants(std::string_view name) const {
    return (prefix_ + std::string(name)).find(settings_->filter) != std::string::npos;
}

bool Bench::names(std::string_view name) const {
    return prefix_ + std::string(name) == settings_->filter;
}

void Bench::measure(std::string_view name, Threads threads,
                    const std::function<Contest(const Execution&)>& make) {
    if (!wants(name)) {
        return;
    }
    std::vector<Row> rows;
    bool peer_uses_threads = false;
    for (const int count : threads == Threads::each ? settings_->thread_counts : std::vector{1}) {
        const Execution execution{
            .threads = count, .isa = settings_->isa, .executor = make_thread_pool(count)};
        const Contest contest = make(execution);
        peer_uses_threads = contest.peer && contest.peer->threads == Threads::each;
        std::ranges::copy(hold(contest, prefix_ + std::string(name), *execution.executor, settings_->rounds),
                          std::back_inserter(rows));
    }
    if (!peer_uses_threads) {
        share_best_peer_times(rows);
    }
    results_.rows.insert(results_.rows.end(), rows.begin(), rows.end());
}

void Bench::add_row(std::string_view name, int threads, double ms) {
    results_.rows.push_back({prefix_ + std::string(name), threads, ms});
}

void Bench::note(const std::string& text) {
    if (std::ranges::find(results_.notes, text) == results_.notes.end()) {
        results_.notes.push_back(text);
    }
}

Group::Group(std::string_view group_name, void (*measure_all)(Bench&))
    : name(group_name), measure(measure_all) {
    registry().insert(std::ranges::upper_bound(registry(), name, {}, &Group::name), *this);
}

const std::vector<Group>& groups() {
    return registry();
}

}  // namespace rr::bench
