#include <doctest/doctest.h>

#include <retroraster/assets/png.hpp>
#include <retroraster/core/file.hpp>
#include <retroraster/testing/doctest.hpp>

#include "support/program_run.hpp"
#include "support/scratch_folder.hpp"

namespace rr::test {
namespace {

/// Two copies of a picture.
struct DiffFixture {
    DiffFixture() {
        save_png(first, picture);
        save_png(second, picture);
    }

    ScratchFolder folder;
    Image<Rgba8> picture{{8, 4}, {200, 100, 40}};
    std::string first = folder / "first one.png";
    std::string second = folder / "второй.image";
    std::string out = folder / "marked.PNG";
};

TEST_CASE_FIXTURE(DiffFixture, "diff exits with 0 for equal pictures") {
    const ProgramRun run = run_program("retroraster", {"diff", first, second});
    CHECK(run.exit_code == 0);
    CHECK(run.out == "0 of 32 pixels differ\n");
}

TEST_CASE_FIXTURE(DiffFixture, "diff counts and marks differences, alpha included, and exits with 1") {
    picture(5, 1).g += 1;
    picture(2, 3).a -= 9;
    save_png(second, picture);
    const ProgramRun run = run_program("retroraster", {"diff", first, second, "--out", out});
    CHECK(run.exit_code == 1);
    CHECK(run.out == "2 of 32 pixels differ, by up to 9 in a channel; the first is at (5, 1)\n");

    Image<Rgba8> marked(picture.size(), {55, 55, 55});
    marked(5, 1) = marked(2, 3) = {255, 0, 255};
    CHECK_SAME_PIXELS(load_png(out), marked);
}

TEST_CASE_FIXTURE(DiffFixture, "diff takes a tolerance") {
    picture(5, 1).g += 2;
    picture(2, 3).a -= 9;
    save_png(second, picture);
    const auto diff = [&](std::vector<std::string> options) {
        options.insert(options.begin(), {"diff", first, second});
        return run_program("retroraster", options);
    };
    CHECK(diff({"--levels", "2"}).exit_code == 1);
    CHECK(diff({"--pixels", "1"}).exit_code == 1);
    CHECK(diff({"--levels", "2", "--ignore-alpha"}).exit_code == 0);

    const ProgramRun run = diff({"--levels", "2", "--pixels", "1", "--out", out});
    CHECK(run.exit_code == 0);
    CHECK(run.out ==
          "1 of 32 pixels differ by more than 2 (1 may), by up to 9 in a channel; the first is at (2, 3)\n");
    Image<Rgba8> marked(picture.size(), {55, 55, 55});
    marked(2, 3) = {255, 0, 255};
    CHECK_SAME_PIXELS(load_png(out), marked);

    check_failure(diff({"--levels", "256"}), 2, {"--levels"});
    check_failure(diff({"--pixels", "-1"}), 2, {"--pixels"});
}

TEST_CASE_FIXTURE(DiffFixture, "diff names both sizes if they differ") {
    save_png(second, Image<Rgba8>({4, 8}));
    check_failure(run_program("retroraster", {"diff", first, second, "--out", out}), 1,
                  {second, "8x4", "4x8"});
    CHECK(folder.file_count() == 2);
}

TEST_CASE_FIXTURE(DiffFixture, "diff names a file that is not a PNG") {
    write_file(second, std::vector<std::byte>(100));
    check_failure(run_program("retroraster", {"diff", first, second}), 1, {second, "PNG"});
}

TEST_CASE_FIXTURE(DiffFixture, "diff does not write over an input, or under another format's name") {
    check_failure(run_program("retroraster", {"diff", first, second, "--out", first}), 2, {first});
    check_failure(run_program("retroraster", {"diff", first, second, "--out", folder / "a.jpg"}), 2,
                  {".png"});
    CHECK_SAME_PIXELS(load_png(first), picture);
    CHECK(folder.file_count() == 2);
}

}  // namespace
}  // namespace rr::test
