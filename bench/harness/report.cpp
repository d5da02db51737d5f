#include "harness/report.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <map>
#include <utility>

#include <fmt/format.h>

#include "common/timing.hpp"

namespace rr::bench {
namespace {

/// The text of one line.
struct Cells {
    std::string name;
    std::string threads;
    std::string ms{};
    std::string peer{};
    std::string peer_ms{};
    std::string ratio{};
    std::string gain{};
    std::string serial{};
    std::string allocations{};
};

void print(Format format, const Cells& cells) {
    if (format == Format::tsv) {
        fmt::print("{}\t{}\t{}\t{}\t{}\n", cells.name, cells.threads, cells.ms, cells.peer, cells.peer_ms);
        return;
    }
    std::string line = fmt::format("{:<48} {:>7} {:>10}  {:<20} {:>10} {:>8} {:>6} {:>6} {:>6}", cells.name,
                                   cells.threads, cells.ms, cells.peer, cells.peer_ms, cells.ratio,
                                   cells.gain, cells.serial, cells.allocations);
    line.erase(line.find_last_not_of(' ') + 1);
    fmt::print("{}\n", line);
}

std::string ratio_text(double ratio) {
    return fmt::format("{:.2f}x", ratio);
}

/// `rows` are all of its group's, and may hold the same workload on one thread.
void print(Format format, const Row& row, const std::vector<Row>& rows) {
    Cells cells{row.name, std::to_string(row.threads), cli::format_ms(row.ms), row.peer};
    if (!row.peer.empty()) {
        cells.peer_ms = cli::format_ms(row.peer_ms);
        cells.ratio = ratio_text(row.peer_ms / row.ms);
    }
    const auto alone = std::ranges::find_if(
        rows, [&](const Row& other) { return other.name == row.name && other.threads == 1; });
    if (row.threads > 1 && alone != rows.end()) {
        cells.gain = ratio_text(alone->ms / row.ms);
        if (row.serial_ms) {
            cells.serial = fmt::format("{:.0f}%", 100 * *row.serial_ms / alone->ms);
        }
    }
    if (row.allocations) {
        cells.allocations = fmt::format("{:.0f}", std::ceil(*row.allocations));
    }
    print(format, cells);
}

/// The rows of each peer and thread count stand together, above their mean.
void print_table(const std::vector<Row>& rows) {
    std::map<std::pair<std::string, int>, std::vector<Row>> sections;
    for (const Row& row : rows) {
        sections[{row.peer, row.peer.empty() ? 0 : row.threads}].push_back(row);
    }
    for (const auto& [key, section] : sections) {
        const auto& [peer, threads] = key;
        fmt::print("\n");
        double log_sum = 0;
        for (const Row& row : section) {
            print(Format::table, row, rows);
            log_sum += std::log(row.peer_ms / row.ms);
        }
        if (!peer.empty() && section.size() > 1) {
            const double mean = std::exp(log_sum / static_cast<double>(section.size()));
            print(Format::table, Cells{.name = "  geometric mean",
                                       .threads = std::to_string(threads),
                                       .peer = peer,
                                       .ratio = ratio_text(mean)});
        }
    }
}

}  // namespace

void print_header(Format format, const Settings& settings) {
    if (format == Format::table) {
        fmt::print("Best wall time per frame, on {} with seed {}. A ratio above 1 is in our favour.\n\n",
                   isa_name(resolve_isa(settings.isa)), settings.seed);
    }
    print(format, Cells{"name", "threads", "ms", "peer", "peer_ms", "ratio", "gain", "serial", "allocs"});
}

void print_results(Format format, const Results& results) {
    if (format == Format::table) {
        print_table(results.rows);
    } else {
        for (const Row& row : results.rows) {
            print(format, row, results.rows);
        }
    }
    for (const std::string& note : results.notes) {
        fmt::print(format == Format::table ? stdout : stderr, "note: {}\n", note);
    }
    std::fflush(stdout);
}

}  // namespace rr::bench
