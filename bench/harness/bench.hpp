#pragma once

// A file of rows is a function and a Group that names it. Any .cpp file under bench/ is built.
//
//     void measure_sorting(Bench& bench) {
//         bench.measure("1000", Threads::one, [&](const Execution& execution) {
//             auto state = std::make_shared<State>(bench.seed(), execution);
//             return Contest{.ours = {.run = [state] { state->sort(); }}};
//         });
//     }
//     const Group sorting{"psx/sort", measure_sorting};

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <retroraster/core/executor.hpp>

namespace rr::bench {

/// Whether something uses each thread count in turn, or always one thread.
enum class Threads : std::uint8_t { each, one };

/// One implementation's way through a workload.
struct Trial {
    std::function<void()> prepare{};  ///< Before each run, untimed.
    std::function<void()> run{};      ///< What is timed.
    std::function<void()> verify{};   ///< After the last run; throws Error if the result is wrong.
};

/// A peer that is not at hand, and how many times faster than the one at hand it was once measured to be.
struct Conversion {
    std::string name;
    double speedup = 1;
};

struct Peer {
    std::string name;
    Trial trial;
    std::optional<Conversion> conversion{};
    Threads threads =
        Threads::one;  ///< With one, its best time beside any of our thread counts stands for all.
};

/// Trials that take turns, so that both meet the same machine.
struct Contest {
    Trial ours;
    std::optional<Peer> peer{};
    int frames = 1;  ///< In one run. Times are given per frame.
};

struct Row {
    std::string name;
    int threads = 1;
    double ms = 0;
    std::string peer{};  ///< Empty if there is none.
    double peer_ms = 0;
    std::optional<double> serial_ms{};    ///< The part of `ms` that was not shared among the threads.
    std::optional<double> allocations{};  ///< In a frame, once warm.
};

/// What one group found.
struct Results {
    std::vector<Row> rows;
    std::vector<std::string> notes;
};

struct Settings {
    std::string filter;  ///< Only workloads whose names contain this.
    std::uint32_t seed = 1;
    Isa isa = Isa::best;
    std::vector<int> thread_counts{1, 2};
    int rounds = 7;  ///< The turns that each trial has.
};

/// Times the workloads of one group. Their names are given without the group's.
class Bench {
public:
    /// `settings` must outlive it.
    Bench(std::string_view group, const Settings& settings);

    [[nodiscard]] const Settings& settings() const { return *settings_; }
    [[nodiscard]] std::uint32_t seed() const { return settings_->seed; }

    /// Whether the filter lets this workload through.
    [[nodiscard]] bool wants(std::string_view name) const;

    /// Whether the filter is this workload's whole name. One that takes minutes runs only then.
    [[nodiscard]] bool names(std::string_view name) const;

    /// If it is wanted, calls `make` for each thread count and adds rows with the best wall times.
    void measure(std::string_view name, Threads threads,
                 const std::function<Contest(const Execution&)>& make);

    /// The best wall time of `work`, run once in each round: for what is too slow to repeat within one.
    [[nodiscard]] double best_ms(const std::function<void()>& work) const;

    /// Adds a row for a time that the workload took itself, such as a stage's within a frame.
    void add_row(std::string_view name, int threads, double ms, std::optional<double> serial_ms = {},
                 std::optional<double> allocations = {});

    /// Notes how much longer the workload `large` took than `small`, which is `times` less work. Does nothing
    /// unless both have been measured.
    void compare_growth(std::string_view small, std::string_view large, double times);

    /// Adds a line, once, below the rows: what was left out, or a figure that is not a time.
    void note(const std::string& text);

    [[nodiscard]] const Results& results() const { return results_; }

private:
    std::string prefix_;
    const Settings* settings_;
    Results results_;
};

/// Workloads whose names begin with `name` and a slash, and whose ratios share a geometric mean. Defining one
/// at namespace scope adds it to the program.
struct Group {
    Group(std::string_view group_name, void (*measure_all)(Bench&));

    std::string_view name;
    void (*measure)(Bench&);
};

/// Every Group, by name.
const std::vector<Group>& groups();

}  // namespace rr::bench
