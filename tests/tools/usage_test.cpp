#include <doctest/doctest.h>

#include <ostream>

#include "support/program_run.hpp"

namespace rr::test {
namespace {

TEST_CASE("each program answers --help and --version") {
    for (const std::string program : {"retroraster", "retroraster-bench"}) {
        const ProgramRun help = run_program(program, {"--help"});
        CHECK(help.exit_code == 0);
        CHECK(help.out.find("--threads") != std::string::npos);
        CHECK(help.out.find("--isa") != std::string::npos);
        const ProgramRun version = run_program(program, {"--version"});
        CHECK(version.exit_code == 0);
        CHECK(version.out == program + " " RETRORASTER_VERSION "\n");
    }
}

TEST_CASE("a command has help of its own") {
    const ProgramRun run = run_program("retroraster", {"replay", "--help"});
    CHECK(run.exit_code == 0);
    CHECK(run.out.find("--repeat") != std::string::npos);
}

TEST_CASE("wrong usage gets one line and exit code 2") {
    const auto check_usage = [](const std::vector<std::string>& arguments, const std::string& mention) {
        check_failure(run_program("retroraster", arguments), 2, {mention, "--help"});
    };
    check_usage({}, "replay");
    check_usage({"rewind"}, "rewind");
    check_usage({"replay"}, "FILE");
    check_usage({"replay", "a", "--loud"}, "--loud");
    check_usage({"replay", "a", "--repeat", "0"}, "--repeat");
    check_usage({"replay", "a", "--repeat", "many"}, "--repeat");
    check_usage({"replay", "a", "--threads", "-1"}, "--threads");
    check_usage({"replay", "a", "--threads", "100000"}, "--threads");
    check_usage({"replay", "a", "--isa", "mmx"}, "portable");
    check_usage({"diff", "a"}, "B");
}

}  // namespace
}  // namespace rr::test
