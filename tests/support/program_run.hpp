#pragma once

// Running the programs that were built, as a user would.

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace rr::test {

struct ProgramRun {
    int exit_code = 0;  ///< -1 if a signal ended it.
    std::string out;
    std::string err;

    /// Of standard output, without its line break.
    [[nodiscard]] std::string last_line() const;
};

/// The words of a command that runs `program`, with an emulator first if it was built for another processor.
std::vector<std::string> command_for(std::string_view program, std::vector<std::string> arguments);

/// Runs `program`, such as "retroraster" or an absolute path, to its end. It can open no window. It gets
/// Ctrl-C as soon as `interrupt_when` says so.
ProgramRun run_program(std::string_view program, std::vector<std::string> arguments,
                       const std::function<bool()>& interrupt_when = {});

/// Checks that it exited with `exit_code` after one line on standard error that holds each of `mentions`.
void check_failure(const ProgramRun& run, int exit_code, const std::vector<std::string>& mentions);

}  // namespace rr::test
