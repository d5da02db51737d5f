// Apart from run_program(), which the benchmark uses without doctest.

#include <algorithm>
#include <ostream>

#include <doctest/doctest.h>

#include "support/program_run.hpp"

namespace rr::test {

void check_failure(const ProgramRun& run, int exit_code, const std::vector<std::string>& mentions) {
    CAPTURE(run.err);
    CHECK(run.exit_code == exit_code);
    CHECK(run.err.ends_with('\n'));
    CHECK(std::ranges::count(run.err, '\n') == 1);
    for (const std::string& mention : mentions) {
        CHECK_MESSAGE(run.err.find(mention) != std::string::npos, "it does not mention ", mention);
    }
}

}  // namespace rr::test
