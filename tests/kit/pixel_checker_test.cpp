#include <chrono>
#include <cstdlib>

#include <retroraster/assets/png.hpp>
#include <retroraster/core/file.hpp>
#include <retroraster/testing/doctest.hpp>

#include "support/errors.hpp"
#include "support/scratch_folder.hpp"

namespace rr {
namespace {

namespace fs = std::filesystem;

/// A frame, another that is 5 levels off in two pixels, and a place for a golden.
struct GoldenFixture {
    GoldenFixture() { changed(3, 1) = changed(0, 2) = {10, 25, 30}; }

    /// The only check of a run.
    [[nodiscard]] PixelVerdict run(const Image<Rgba8>& picture, GoldenMode mode = GoldenMode::check,
                                   const PixelTolerance& tolerance = {}) const {
        return PixelChecker(mode).check_golden(picture, golden, tolerance);
    }

    static void check_failed(const PixelVerdict& verdict, std::initializer_list<std::string> mentions) {
        CHECK_FALSE(verdict.passed);
        for (const std::string& text : mentions) {
            CHECK_MESSAGE(verdict.message.find(text) != std::string::npos, verdict.message, " lacks ", text);
        }
    }

    test::ScratchFolder folder;
    Image<Rgba8> frame{{6, 4}, {10, 20, 30}};
    Image<Rgba8> changed = frame;
    fs::path golden = folder / "title.png";
    fs::path actual = folder / "title.actual.png";
    fs::path diff = folder / "title.diff.png";
};

TEST_CASE_FIXTURE(GoldenFixture, "a missing golden fails, and is not made") {
    check_failed(run(frame), {golden, "missing", actual, "RETRORASTER_UPDATE_GOLDENS=1"});
    CHECK_FALSE(fs::exists(golden));
    CHECK(load_png(actual) == frame);
}

TEST_CASE_FIXTURE(GoldenFixture, "a failure gives the count, the first pixel and the pictures") {
    save_png(golden, frame);
    check_failed(run(changed), {golden, "2 of 24", "(3, 1)",
                                "rgba(10, 25, 30, 255) instead of rgba(10, 20, 30, 255)", actual, diff});
    CHECK(load_png(actual) == changed);
    CHECK(load_png(diff) == mark_differences(changed, frame));
    CHECK(load_png(golden) == frame);

    SUBCASE("which a run that passes deletes") {
        CHECK(run(changed, GoldenMode::check, {.levels = 5}).passed);
        CHECK(folder.file_count() == 1);
    }
    SUBCASE("and one of another size leaves no old diff") {
        check_failed(run(Image<Rgba8>({4, 6})), {"sizes differ", "4x6", "6x4", actual});
        CHECK_FALSE(fs::exists(diff));
    }
}

TEST_CASE_FIXTURE(GoldenFixture, "later checks in a run spare the pictures of earlier ones") {
    save_png(golden, frame);
    PixelChecker checker(GoldenMode::check);
    check_failed(checker.check_golden(changed, golden), {actual});
    CHECK(checker.check_golden(frame, golden).passed);
    const Image<Rgba8> blank(frame.size());
    check_failed(checker.check_golden(blank, golden), {folder / "title~2.actual.png"});
    CHECK(load_png(actual) == changed);
    CHECK(load_png(folder / "title~2.actual.png") == blank);

    for (int failure = 2; failure < PixelChecker::max_pictured_failures; ++failure) {
        check_failed(checker.check_golden(blank, golden), {".diff.png"});
    }
    check_failed(checker.check_golden(blank, golden), {"not saved"});
    CHECK(folder.file_count() == 1 + 2 * PixelChecker::max_pictured_failures);
    CHECK(run(frame).passed);
    CHECK(folder.file_count() == 1);
}

TEST_CASE_FIXTURE(GoldenFixture,
                  "an update makes a golden and its folder, and replaces a wrong or damaged one") {
    golden = folder / u8"новая папка" / "title.png";
    const PixelVerdict made = run(frame, GoldenMode::update);
    CHECK(made.passed);
    CHECK(made.message == "wrote the golden " + golden.string());
    CHECK(load_png(golden) == frame);
    CHECK(run(changed, GoldenMode::update).passed);
    CHECK(load_png(golden) == changed);

    write_file(golden, std::vector<std::byte>(100));
    check_failed(run(frame), {golden, "not a PNG"});
    CHECK(run(frame, GoldenMode::update).passed);
    CHECK(load_png(golden) == frame);
    CHECK(std::distance(fs::directory_iterator(golden.parent_path()), {}) == 1);
}

TEST_CASE_FIXTURE(GoldenFixture, "an update leaves a golden that matches untouched") {
    save_png(golden, frame);
    fs::last_write_time(golden, fs::last_write_time(golden) - std::chrono::hours(1));
    const auto written = fs::last_write_time(golden);
    CHECK(run(frame, GoldenMode::update).message.empty());
    CHECK(run(changed, GoldenMode::update, {.pixels = 2}).passed);
    CHECK((fs::last_write_time(golden) == written));
}

TEST_CASE_FIXTURE(GoldenFixture, "frames that share a golden must agree even in an update") {
    PixelChecker checker(GoldenMode::update);
    CHECK(checker.check_golden(frame, golden).passed);
    check_failed(checker.check_golden(changed, golden), {"2 of 24", "earlier frame"});
    CHECK(load_png(golden) == frame);
}

TEST_CASE_FIXTURE(GoldenFixture, "two pictures that differ are both saved") {
    const fs::path expected = folder / "title.expected.png";
    check_failed(PixelChecker().check_same(changed, frame, folder / "title"),
                 {"2 of 24", actual, diff, expected});
    CHECK(load_png(actual) == changed);
    CHECK(load_png(expected) == frame);
    CHECK(PixelChecker().check_same(frame, frame, folder / "title").passed);
    CHECK(folder.file_count() == 0);
}

TEST_CASE_FIXTURE(GoldenFixture, "a failure is reported even if its pictures cannot be saved") {
    save_png(golden, frame);
    check_failed(PixelChecker().check_same(changed, frame, golden / "inside"), {"2 of 24", "not saved"});
}

TEST_CASE_FIXTURE(GoldenFixture, "an empty frame or path is refused") {
    CHECK_REFUSED(run({}), "at least one pixel");
    CHECK_REFUSED(PixelChecker().check_golden(frame, ""), "name of a PNG");
    CHECK_REFUSED(PixelChecker().check_same(frame, frame, ""), "file name");
}

TEST_CASE("one environment variable turns updating on") {
    const char* const name = "RETRORASTER_UPDATE_GOLDENS";
    const std::string saved = std::getenv(name) != nullptr ? std::getenv(name) : "";
    const auto mode_with = [&](const char* value) {
        setenv(name, value, 1);
        return golden_mode_from_environment();
    };
    CHECK(mode_with("1") == GoldenMode::update);
    CHECK(mode_with("0") == GoldenMode::check);
    CHECK(mode_with("") == GoldenMode::check);
    CHECK_REFUSED(mode_with("no"), name);
    setenv(name, saved.c_str(), 1);
}

TEST_CASE("a test's files are beside its source, even if the compiler gave a relative path") {
    const test::ScratchFolder folder;
    const fs::path root = fs::canonical(folder.path());
    const std::string source = root / "tests/menu_test.cpp";
    const std::string program = root / "build/bin/tests";
    for (const fs::path file : {source, program}) {
        fs::create_directories(file.parent_path());
        write_file(file, {});
    }
    for (const std::string& given : {source, std::string("../tests/menu_test.cpp")}) {
        const TestSite site{given, program, "the title/logo fades?"};
        CHECK(site.locate("golden/title.png") == root / "tests/golden/title.png");
        CHECK(site.locate(root / "other.png") == root / "other.png");
        CHECK(site.picture_name() == root / "tests/menu_test.the-title-logo-fades");
    }
    CHECK_REFUSED((TestSite{"../lost/menu_test.cpp", program, ""}.locate("title.png")), "lost/menu_test.cpp");
}

TEST_CASE("CHECK_GOLDEN finds its golden from any working folder") {
    Image<Rgba8> ramp({16, 8});
    for (int i = 0; i < 128; ++i) {
        ramp.pixels()[i] = {static_cast<std::uint8_t>(i % 16 * 17), static_cast<std::uint8_t>(i / 16 * 36),
                            128};
    }
    const test::ScratchFolder elsewhere;
    const fs::path before = fs::current_path();
    fs::current_path(elsewhere.path());
    CHECK_GOLDEN(ramp, "golden/ramp.png");
    ramp(1, 1).b += 2;
    ramp(2, 2) = {};
    CHECK_GOLDEN(ramp.view(), "golden/ramp.png", {.levels = 2, .pixels = 1});
    fs::current_path(before);
    CHECK(elsewhere.file_count() == 0);
}

}  // namespace
}  // namespace rr
