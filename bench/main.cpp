#include <fmt/format.h>

#include "common/program.hpp"
#include "harness/bench.hpp"
#include "harness/report.hpp"

namespace rr::bench {
namespace {

int run(cli::CommandLine& command_line) {
    Settings settings;
    Execution execution;
    bool tsv = false;
    CLI::App& options = command_line.options();
    options.add_option("FILTER", settings.filter,
                       "Only workloads whose names contain this, such as psx/stream");
    options.add_option("--seed", settings.seed, "Seed of the generated workloads (default: 1)")
        ->option_text("N");
    options.add_option("--rounds", settings.rounds, "Turns that each workload is timed for (default: 7)")
        ->check(CLI::Range(1, 1000))
        ->option_text("N");
    options.add_flag("--tsv", tsv, "Print tab-separated values");
    cli::add_execution_options(options, execution);
    options.get_option("--threads")
        ->description("Threads to draw with (default: 1, then 2; 0: one per core)");
    command_line.parse();

    settings.isa = execution.isa;
    if (options.count("--threads") != 0) {
        settings.thread_counts = {execution.threads};
    }
    const Format format = tsv ? Format::tsv : Format::table;
    bool matched = false;
    for (const Group& group : groups()) {
        Bench bench(group.name, settings);
        group.measure(bench);
        const Results& results = bench.results();
        if (!matched && !(results.rows.empty() && results.notes.empty())) {
            matched = true;
            print_header(format, settings);
        }
        print_results(format, results);
    }
    if (!matched) {
        throw cli::UsageError(fmt::format("no workload's name contains \"{}\"", settings.filter));
    }
    return 0;
}

}  // namespace
}  // namespace rr::bench

int main(int argc, char** argv) {
    return rr::cli::run_program(
        {"retroraster-bench", "Times retroraster, beside its peers where they are installed."}, argc, argv,
        rr::bench::run);
}
