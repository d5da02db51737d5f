#pragma once

// What the command, the gallery and the benchmark have in common: their shared options, and how they end.
//
//     int run(rr::cli::CommandLine& command_line) {
//         rr::Execution execution;
//         rr::cli::add_execution_options(command_line.options(), execution);
//         command_line.parse();
//         ...
//     }
//
//     int main(int argc, char** argv) {
//         return rr::cli::run_program({"retroraster-demo", "What it does."}, argc, argv, run);
//     }

#include <algorithm>
#include <cstdio>
#include <exception>
#include <new>
#include <string>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <retroraster/core/error.hpp>
#include <retroraster/core/executor.hpp>
#include <retroraster/core/isa.hpp>

#include "common/usage_error.hpp"

namespace rr::cli {

inline constexpr int exit_failure = 1;
inline constexpr int exit_usage = 2;

struct ProgramInfo {
    const char* name;
    const char* description;
};

/// A program's arguments, and the options that they are read by. --help and --version are there already.
class CommandLine {
public:
    CommandLine(const ProgramInfo& info, int argc, const char* const* argv)
        : options_(info.description, info.name), argc_(argc), argv_(argv) {
        options_.set_version_flag("--version", std::string(info.name) + " " RETRORASTER_VERSION);
    }

    [[nodiscard]] CLI::App& options() { return options_; }

    /// Fills in the options' variables. On wrong usage, --help or --version it throws, for run_program().
    void parse() { options_.parse(argc_, argv_); }

private:
    CLI::App options_;
    int argc_;
    const char* const* argv_;
};

/// Adds --threads and --isa, which write to `execution`.
inline void add_execution_options(CLI::App& options, Execution& execution) {
    options.add_option("--threads", execution.threads, "Threads to draw with (default or 0: one per core)")
        ->check(CLI::Range(0, max_threads))
        ->option_text("N");
    const auto set_isa = [&execution](const std::string& name) {
        try {
            execution.isa = resolve_isa(parse_isa(name));
        } catch (const Error& error) {
            throw CLI::ValidationError("--isa", error.what());
        }
    };
    options
        .add_option_function<std::string>(
            "--isa", set_isa, "portable, sse4, avx2, avx512 or neon (default: the best available)")
        ->option_text("NAME");
}

/// Prints `message` on standard error as one line, whatever the file names in it hold.
inline void print_error(const ProgramInfo& info, std::string message) {
    std::ranges::replace_if(message, [](unsigned char c) { return c < ' '; }, '?');
    std::fflush(stdout);
    std::fprintf(stderr, "%s: %s\n", info.name, message.c_str());
}

/// The whole of main(): returns what `body` does, or else reports what it throws and returns the exit code.
inline int run_program(const ProgramInfo& info, int argc, const char* const* argv,
                       int (*body)(CommandLine&)) {
    try {
        CommandLine command_line(info, argc, argv);
        try {
            return body(command_line);
        } catch (const CLI::Success& request) {
            return command_line.options().exit(request);
        } catch (const CLI::ParseError& error) {
            throw UsageError(error.what());
        }
    } catch (const UsageError& error) {
        print_error(info, std::string(error.what()) + " (see --help)");
        return exit_usage;
    } catch (const std::bad_alloc&) {
        print_error(info, "out of memory");
    } catch (const std::exception& error) {
        print_error(info, error.what());
    }
    return exit_failure;
}

}  // namespace rr::cli
