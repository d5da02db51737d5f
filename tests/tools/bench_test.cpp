#include <doctest/doctest.h>

#include <retroraster/core/file.hpp>

#include "support/program_run.hpp"
#include "support/reference_data.hpp"
#include "support/scratch_folder.hpp"

namespace rr::test {
namespace {

TEST_CASE("the benchmark prints a row of five values for each thread count") {
    const ProgramRun run = run_program("retroraster-bench", {"typed/one_triangle", "--tsv", "--seed", "7"});
    REQUIRE(run.exit_code == 0);
    CHECK(run.out.starts_with("name\tthreads\tms\tpeer\tpeer_ms\n"));

    const ScratchFolder folder;
    write_file(folder / "rows.tsv", std::as_bytes(std::span(run.out)));
    const std::vector<TableRow> rows = read_table(folder / "rows.tsv");
    REQUIRE(rows.size() == 2);
    for (std::size_t i = 0; i < rows.size(); ++i) {
        CHECK(rows[i].at("name") == "psx/typed/one_triangle");
        CHECK(rows[i].at("threads") == std::to_string(i + 1));
        CHECK(std::stod(rows[i].at("ms")) > 0);
    }
}

TEST_CASE("the benchmark refuses a filter that matches nothing") {
    check_failure(run_program("retroraster-bench", {"saturn"}), 2, {"saturn"});
}

}  // namespace
}  // namespace rr::test
