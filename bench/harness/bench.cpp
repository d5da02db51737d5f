#include "harness/bench.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <limits>

#include <fmt/format.h>

#include "common/timing.hpp"
#include "harness/meter.hpp"
#include "support/allocations.hpp"

namespace rr::bench {
namespace {

/// A turn lasts at least two runs, since the first finds cold caches.
constexpr int min_runs_per_turn = 2;
constexpr double min_turn_ms = 15;
/// Shorter runs are timed several at once, or reading the clock would count.
constexpr double min_batch_ms = 0.02;

/// What one run took.
struct Cost {
    double ms = std::numeric_limits<double>::infinity();
    double serial_ms = 0;
    double allocations = std::numeric_limits<double>::infinity();
};

/// Keeps the least cost of one trial.
class Timer {
public:
    Timer(const Trial& trial, Meter& meter) : trial_(&trial), meter_(&meter) {}

    void take_turn() {
        double elapsed_ms = 0;
        for (int runs = 0; runs < min_runs_per_turn || elapsed_ms < min_turn_ms; ++runs) {
            elapsed_ms += cli::time_ms([this] { time_batch(); });
        }
    }

    /// The least cost of a run, once the result has proved right.
    [[nodiscard]] Cost verified_cost() const {
        if (trial_->verify) {
            trial_->verify();
        }
        return best_;
    }

private:
    void time_batch() {
        if (trial_->prepare) {
            trial_->prepare();
            cli::wake(*meter_);
        }
        const double shared_before = meter_->shared_ms();
        const std::size_t allocations_before = test::allocation_count();
        const double ms = cli::time_ms([this] {
            for (int run = 0; run < batch_; ++run) {
                trial_->run();
            }
        });
        const auto allocations = static_cast<double>(test::allocation_count() - allocations_before);
        best_.allocations = std::min(best_.allocations, allocations / batch_);
        if (ms / batch_ < best_.ms) {
            best_.ms = ms / batch_;
            best_.serial_ms = (ms - (meter_->shared_ms() - shared_before)) / batch_;
        }
        if (ms < min_batch_ms && !trial_->prepare) {
            batch_ *= 2;
        }
    }

    const Trial* trial_;
    Meter* meter_;
    int batch_ = 1;
    Cost best_;
};

/// One row, and a second if the peer's time converts to another's.
std::vector<Row> hold(const Contest& contest, const std::string& name, Meter& meter, int rounds) {
    std::vector<Timer> timers{{contest.ours, meter}};
    if (contest.peer) {
        timers.emplace_back(contest.peer->trial, meter);
    }
    for (int round = 0; round < rounds; ++round) {
        std::ranges::for_each(timers, &Timer::take_turn);
    }
    const Cost cost = timers.front().verified_cost();
    Row row{.name = name,
            .threads = meter.thread_count(),
            .ms = cost.ms / contest.frames,
            .serial_ms = cost.serial_ms / contest.frames,
            .allocations = cost.allocations / contest.frames};
    if (!contest.peer) {
        return {row};
    }
    row.peer = contest.peer->name;
    row.peer_ms = timers.back().verified_cost().ms / contest.frames;
    std::vector<Row> rows{row};
    if (const auto& other = contest.peer->conversion) {
        row.peer = other->name + " (converted)";
        row.peer_ms /= other->speedup;
        rows.push_back(row);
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
        const auto meter = std::make_shared<Meter>(count);
        const Contest contest = make({.threads = count, .isa = settings_->isa, .executor = meter});
        peer_uses_threads = contest.peer && contest.peer->threads == Threads::each;
        std::ranges::copy(hold(contest, prefix_ + std::string(name), *meter, settings_->rounds),
                          std::back_inserter(rows));
    }
    if (!peer_uses_threads) {
        share_best_peer_times(rows);
    }
    results_.rows.insert(results_.rows.end(), rows.begin(), rows.end());
}

double Bench::best_ms(const std::function<void()>& work) const {
    double best = std::numeric_limits<double>::infinity();
    for (int round = 0; round < settings_->rounds; ++round) {
        best = std::min(best, cli::time_ms(work));
    }
    return best;
}

void Bench::add_row(std::string_view name, int threads, double ms, std::optional<double> serial_ms,
                    std::optional<double> allocations) {
    results_.rows.push_back({.name = prefix_ + std::string(name),
                             .threads = threads,
                             .ms = ms,
                             .serial_ms = serial_ms,
                             .allocations = allocations});
}

void Bench::compare_growth(std::string_view small, std::string_view large, double times) {
    const auto last_row = [this](std::string_view name) {
        return std::ranges::find(results_.rows.rbegin(), results_.rows.rend(), prefix_ + std::string(name),
                                 &Row::name);
    };
    const auto from = last_row(small);
    const auto to = last_row(large);
    if (from != results_.rows.rend() && to != results_.rows.rend()) {
        note(fmt::format("{} is {:.4g} times the work of {}, in {:.4g} times the time", to->name, times,
                         small, std::round(10 * to->ms / from->ms) / 10));
    }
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
